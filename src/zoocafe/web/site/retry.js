/* A first visit that loses one of the page's own files starts again. The build puts this inline. */

addEventListener(
  "error",
  (event) => {
    const notice = document.getElementById("unreachable");
    if (!(event.target instanceof HTMLScriptElement) || !notice) return;
    notice.hidden = false;
    setTimeout(() => location.reload(), 4000);
  },
  true,
);
