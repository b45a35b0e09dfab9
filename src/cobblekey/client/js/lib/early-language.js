// Sends a reader of the static site to this page in their language, before any of it is painted.
// biome-ignore-all lint/complexity/useArrowFunction: ES5, so that an old browser reaches its notice
(function () {
  var here = document.documentElement.lang;
  var links = /** @type {HTMLLinkElement[]} */ (
    [].slice.call(document.querySelectorAll("link[hreflang]"))
  );

  function chosenLanguage() {
    try {
      return JSON.parse(localStorage.getItem("cobblekey.language") || "null");
    } catch (_blocked) {
      return null;
    }
  }

  /** @param {unknown} wish Such as `es-MX`. */
  function linkFor(wish) {
    return links.filter(function (link) {
      return link.hreflang === String(wish).toLowerCase().split("-")[0];
    })[0];
  }

  // A choice comes first. Without one, an address that names a language is kept to.
  var wishes = [chosenLanguage(), here].concat(navigator.languages);
  var link = wishes.map(linkFor).filter(Boolean)[0] || links[0];
  if (link.hreflang !== here) location.replace(link.href + location.search + location.hash);
})();
