/** The code of the table that this page is about. */

import { find } from "../lib/dom.js";
import { showNotFound } from "../lib/not-found.js";
import { pathParts } from "../lib/urls.js";

/** A server tidies a code that was typed. On the static site nobody types one. */
export const code = find("main").dataset.code || (pathParts()[1] ?? "");
if (!code) showNotFound();
