/** The header's language button, for the screens of a unit that have no board and so no menu. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { openDialog } from "./dialog.js";
import { languageChoice } from "./menu.js";

find(".top__language").onclick = () => openDialog("language", say("table.menu"), languageChoice());
