/** At the end of a unit on the static site, where no class sees it: the file to take to school. */

import { readProgress } from "../learn/course-progress.js";
import { saveProgressFile } from "../learn/progress-file.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";

export function fileOffer() {
  const status = h("p", { role: "status" });
  function save() {
    fill(status, say("learn.file.saved", { file: saveProgressFile(readProgress()) }));
    status.scrollIntoView({ block: "nearest" });
  }
  return h(
    "section",
    { class: "file-offer" },
    h("p", null, h("b", null, say("at_home.offer.question")), " ", say("at_home.offer.about")),
    button(say("at_home.offer.save"), save, { icon: "download" }),
    status,
  );
}
