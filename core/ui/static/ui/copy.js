// A button that copies the text or the link beside it. Plain HTTP has no clipboard API.

function copy(source) {
  if (navigator.clipboard) return navigator.clipboard.writeText(source.value ?? source.href);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  return document.execCommand("copy") ? Promise.resolve() : Promise.reject();
}

function showButtons() {
  for (const button of document.querySelectorAll("[data-copy] button")) button.hidden = false;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy] button");
  if (!button) return;
  await copy(button.closest("[data-copy]").querySelector("textarea, a"));
  button.querySelector("span").textContent = button.dataset.done;
});
document.addEventListener("refreshed", showButtons);
showButtons();
