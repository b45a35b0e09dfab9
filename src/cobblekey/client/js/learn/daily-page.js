/** The static site's address for the puzzle of the day, which a server answers with a redirect. */

import { find } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { findDaily } from "./puzzle-address.js";

withErrorsIn(find("#problem"), async () => location.replace((await findDaily()).address));
