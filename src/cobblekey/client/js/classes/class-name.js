/** Heads each of the teacher's pages with the class's name, as this browser last saw it. */

import { fill, find } from "../lib/dom.js";
import { loadClasses, pageClassCode } from "./credentials.js";

const name = loadClasses("teacher")[pageClassCode()]?.name;
if (name) fill(find("h1"), name);
