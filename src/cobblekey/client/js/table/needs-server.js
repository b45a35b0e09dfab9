/** What the static site shows in place of an invitation. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button } from "./dialog.js";

export function needsServerNote() {
  return h(
    "div",
    { class: "invite__closed" },
    h("p", null, say("no_server.friends.text")),
    h("p", null, say("no_server.elsewhere")),
    button(say("no_server.link"), url("/server"), { kind: "main" }),
  );
}
