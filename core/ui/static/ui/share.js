// Shares a link with one tap. Plain HTTP has neither a share sheet nor a clipboard API.

function copyWithoutClipboard(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "unseen";
  document.activeElement.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-share]");
  if (!link) return;
  event.preventDefault();
  if (navigator.share) {
    // Closing the sheet without sharing rejects, and needs no answer.
    return navigator.share({ text: link.dataset.share, url: link.href }).catch(() => {});
  }
  const copy = () => copyWithoutClipboard(link.href);
  if (navigator.clipboard) await navigator.clipboard.writeText(link.href).catch(copy);
  else copy();
  link.querySelector("span").textContent = link.dataset.done;
  link.focus();
});

const asFile = (parts) => ({ files: [new File(parts, "bunco.jpg", { type: "image/jpeg" })] });

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-share-picture]");
  // past-floor: the picture is then saved, as the link says.
  if (!link || !navigator.canShare || !navigator.canShare(asFile([]))) return;
  event.preventDefault();
  const picture = await (await fetch(link.href)).blob();
  navigator.share(asFile([picture])).catch((error) => {
    if (error.name !== "AbortError") location.assign(link.href);
  });
});
