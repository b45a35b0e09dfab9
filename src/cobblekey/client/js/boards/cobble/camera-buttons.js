/** The buttons over the table that move the camera. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";

/** @import { Camera } from "./camera.js" */

const ZOOM_STEP = 1.3;

let visited = "";

/**
 * @param {Camera} camera
 * @param {string[]} lit
 */
export function cameraButtons(camera, lit) {
  /** @type {(key: string, name: string, onclick: () => void) => HTMLElement} */
  const tool = (key, name, onclick) =>
    h(
      "button",
      { ...look(key), "aria-label": say(`cobble.${key}`), title: say(`cobble.${key}`), onclick },
      icon(name),
    );
  const count = lit.filter((cell) => !camera.isVisible(cell)).length;

  /** Reveal the next lit cell that is out of view. Repeated presses cycle through them all. */
  function showNext() {
    const from = lit.indexOf(visited) + 1;
    visited = [...lit.slice(from), ...lit].find((cell) => !camera.isVisible(cell)) ?? visited;
    camera.reveal([visited]);
  }

  return [
    tool("zoom_in", "plus", () => camera.zoomBy(ZOOM_STEP)),
    tool("zoom_out", "minus", () => camera.zoomBy(1 / ZOOM_STEP)),
    tool("fit", "fit", camera.showWhole),
    count > 0 &&
      h(
        "button",
        {
          ...look("more_lit"),
          class: "button button--lamp",
          "aria-label": say("cobble.more_lit_help", { count }),
          onclick: showNext,
        },
        say("cobble.more_lit", { count }),
      ),
  ];
}

/** @param {string} key */
function look(key) {
  return { type: "button", class: "button button--cloth", "data-key": key, "data-do": key };
}
