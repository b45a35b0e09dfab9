// Covers the page with a notice in a browser that is too old. This is a classic ES5 script with
// styles of its own, since such a browser may be unable to read the modules or the style sheets.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has no arrow functions
(function () {
  var script = /** @type {HTMLElement} */ (document.currentScript);

  /** Each test is for a feature that came with the oldest supported version of one browser. */
  function isRecent() {
    try {
      return (
        // Safari 16.4
        typeof CompressionStream === "function" &&
        // Chrome and Edge 117
        CSS.supports("grid-template-rows", "subgrid") &&
        // Firefox 121
        CSS.supports("selector(:has(a))")
      );
    } catch (_noSupportsFunction) {
      return false;
    }
  }

  function showNotice() {
    var notice = document.createElement("div");
    var message = notice.appendChild(document.createElement("p"));
    var button = notice.appendChild(document.createElement("button"));
    notice.setAttribute("role", "alert");
    notice.style.cssText =
      "position: fixed; top: 0; right: 0; bottom: 0; left: 0; z-index: 9999; overflow: auto;" +
      "padding: 2em 1.5em; background: #fffbf3; color: #2b2233; font: 1.25rem/1.5 sans-serif";
    message.textContent = script.getAttribute("data-message");
    button.textContent = script.getAttribute("data-dismiss");
    button.style.cssText = "margin-top: 1em; padding: 0.5em 1em; background: none";
    button.onclick = function () {
      document.body.removeChild(notice);
    };
    document.body.appendChild(notice);
  }

  if (!isRecent()) document.addEventListener("DOMContentLoaded", showNotice);
})();
