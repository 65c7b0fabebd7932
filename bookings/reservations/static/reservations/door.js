// Keeps a check-in from going wrong unseen.

const DOUBLE_TAP_MS = 700;
let lastTap = {};

// The second tap of a double tap would land on the undo that has replaced the button.
document.addEventListener("htmx:confirm", (event) => {
  const tap = { path: event.detail.path, at: performance.now() };
  if (tap.path === lastTap.path && tap.at - lastTap.at < DOUBLE_TAP_MS) event.preventDefault();
  else lastTap = tap;
});

document.addEventListener("htmx:beforeSwap", (event) => {
  // Someone who has been signed out is sent to the sign-in page, which must not land in the list.
  if (!event.detail.xhr.responseURL.endsWith(event.detail.requestConfig.path)) {
    event.detail.shouldSwap = false;
    location.reload();
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  const error = document.getElementById("door-error");
  error.hidden = Boolean(event.detail.successful);
  if (!error.hidden) error.scrollIntoView({ block: "nearest" });
});
