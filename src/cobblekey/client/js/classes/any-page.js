/** On every page. If a pupil has joined a class in this tab, the page follows that class. */

import { classAuth, confirmedClass } from "./credentials.js";

const code = confirmedClass();
if (code) {
  const { followClass } = await import("./follow.js");
  followClass({ code, token: classAuth("pupil", code).token });
}
