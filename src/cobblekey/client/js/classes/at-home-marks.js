/** How work that came in a progress file is marked, for its pupil and the teacher. */

import { h } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";

/** @param {"started" | "done" | null} state */
export const atHomeMark = (state) =>
  state && h("small", { class: "at-home" }, say(`at_home.mark.${state}`));

/** @param {string[]} [names] The classmates who have brought the same go. */
export const sameFileMark = (names = []) =>
  names.length > 0 &&
  h("small", { class: "same-file" }, say("at_home.mark.same_file", { names: formatList(names) }));
