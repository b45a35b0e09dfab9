/** A star that, unlike the icon, can be filled. */

import { svg } from "../lib/dom.js";

const STAR = "M12 2l3.1 6.4 6.9 1-5 4.9 1.2 7-6.2-3.3-6.2 3.3 1.2-7-5-4.9 6.9-1z";

export const starShape = () =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: STAR }));
