/** A rules page. */

import { setUpQuickStarts } from "./quick-start.js";

setUpQuickStarts();
