/** A rules page. */

import { offerQuickStarts } from "./quick-start.js";

offerQuickStarts();
