/*
 * Tells a browser that is too old to play. This is a classic script in ES5, so that any browser
 * can run it. The versions that these features add up to are in index.html and docs/playing.md.
 */

(function () {
  function isRecentEnough() {
    return (
      "Segmenter" in Intl && // Firefox 125
      CSS.supports("color", "color-mix(in srgb, red, blue)") && // Safari 16.2, Chrome 111
      CSS.supports("selector(:has(a))") &&
      CSS.supports("container-type", "size") &&
      CSS.supports("height", "1dvh") &&
      "toSorted" in Array.prototype &&
      "timeout" in AbortSignal &&
      "showModal" in document.createElement("dialog")
    );
  }

  try {
    if (isRecentEnough()) return;
  } catch (_error) {
    // The checks themselves failed, so the browser is too old.
  }
  var notice = document.getElementById("too-old");
  if (notice) notice.removeAttribute("hidden");
})();
