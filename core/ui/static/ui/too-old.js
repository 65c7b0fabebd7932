// Tells someone whose browser is too old for the page's scripts. The big screen reloads instead.
// This is ECMAScript 5 and no module, so that such a browser can run it.

(function () {
  var RELOAD_MS = 7000;
  var settings = document.getElementById("too-old");
  var isBigScreen = settings.hasAttribute("data-reloads");
  var hasGivenUp = false;

  function saySo() {
    var notice = document.createElement("p");
    notice.className = "notice error";
    notice.setAttribute("role", "alert");
    notice.textContent = settings.getAttribute("data-message");
    document.body.insertBefore(notice, document.body.firstChild);
  }

  /** Shows the tables, names or prizes from `?from=N` on, and returns the N of the next screenful. */
  function turnToPage() {
    var frame = document.querySelector("[data-pages]");
    var items = frame ? frame.querySelectorAll(".tile, .name-page, .awards > li") : [];
    if (!items.length) return 1;
    var asked = Number((/[?&]from=(\d+)/.exec(location.search) || [])[1]) || 1;
    // A large room's page has only the tables from N on. Any other has them all.
    var count = Number(frame.getAttribute("data-table-count"));
    var from = asked <= (count || items.length) ? asked : 1;
    var first = count ? 0 : from - 1;
    var top = first ? items[first].offsetTop : 0;
    var bottom = top + Math.min(frame.clientHeight, window.innerHeight) + 2;
    var end = first + 1;
    while (end < items.length && items[end].offsetTop + items[end].offsetHeight <= bottom) end += 1;
    frame.scrollTop = top;
    var next = from + end - first;
    return next <= (count || items.length) ? next : 1;
  }

  /** Asks the server first, since the browser's own error page would never reload. */
  function reloadSoon(from) {
    setTimeout(function () {
      var request = new XMLHttpRequest();
      request.open("HEAD", location.pathname);
      request.timeout = RELOAD_MS;
      request.onloadend = function () {
        if (!request.status || request.status >= 500) reloadSoon(from);
        else location.replace(location.pathname + "?from=" + from);
      };
      request.send();
    }, RELOAD_MS);
  }

  function giveUp() {
    if (hasGivenUp) return;
    hasGivenUp = true;
    if (isBigScreen) reloadSoon(turnToPage());
    else saySo();
  }

  // Chromium got `finally` in 63, and Safari got BigInt in 14.
  var hasModules = "noModule" in document.createElement("script");
  if (!hasModules || !(isBigScreen ? Promise.prototype.finally : typeof BigInt === "function")) {
    giveUp();
  }
  // No test for syntax is allowed by the CSP, but a module that cannot be parsed is reported here.
  // An error from JSON.parse has the same name, so this listens only until the modules have run.
  function hearError(event) {
    if (event.error && event.error.name === "SyntaxError") giveUp();
  }
  window.addEventListener("error", hearError);
  document.addEventListener("DOMContentLoaded", function () {
    window.removeEventListener("error", hearError);
  });
})();
