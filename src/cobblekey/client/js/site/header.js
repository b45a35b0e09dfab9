/** The header's button that switches between the light and dark themes. */

import { find, set } from "../lib/dom.js";
import { chooseTheme, chosenTheme } from "../lib/theme.js";

const button = find("#theme");
const system = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  return chosenTheme() === "system" ? system.matches : chosenTheme() === "dark";
}

function show() {
  set(button, { "aria-pressed": isDark() });
}

button.onclick = () => {
  const dark = !isDark();
  // Going back to what the system shows means following the system again.
  if (dark === system.matches) chooseTheme("system");
  else chooseTheme(dark ? "dark" : "light");
  show();
};
system.onchange = show;
show();
