// Narrows the guest list as a name is typed, and says so when a check-in does not get through.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

document.getElementById("find-guest")?.addEventListener("input", (event) => {
  const wanted = plain(event.target.value);
  for (const row of document.querySelectorAll("#guests > li")) {
    row.hidden = !plain(row.dataset.name).includes(wanted);
  }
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
