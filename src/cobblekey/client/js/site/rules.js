/** A rules page. */

import { offerQuickStarts } from "./quick.js";

offerQuickStarts();
