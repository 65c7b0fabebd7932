// A page comes back from a button with other buttons in that spot. So it waits out a double tap
// before it takes another, and keeps her place in a long list.
// It is not a module, so that it runs before the page is drawn.

const DOUBLE_TAP_MS = 900;
const KEY = "headtable.submit";

document.addEventListener("submit", () => {
  sessionStorage.setItem(KEY, JSON.stringify([Date.now(), location.pathname, scrollY]));
});

const [submittedAt, path, scrolled] = JSON.parse(sessionStorage.getItem(KEY) ?? "[0]");
sessionStorage.removeItem(KEY);
const left = Math.min(submittedAt + DOUBLE_TAP_MS - Date.now(), DOUBLE_TAP_MS);
if (left > 0) {
  document.documentElement.classList.add("just-submitted");
  setTimeout(() => document.documentElement.classList.remove("just-submitted"), left);
}
document.addEventListener("DOMContentLoaded", () => {
  const hasNews = document.querySelector(".flash, [role=alert]");
  if (path === location.pathname && !hasNews && document.querySelector("[data-keep-place]"))
    scrollTo(0, scrolled);
});
