// Narrows a list of [data-name] rows as a name is typed into [data-find].

const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();
const box = document.querySelector("[data-find]");

export function narrow() {
  const words = plain(box.value).split(/\s+/);
  for (const row of document.querySelectorAll("[data-name]")) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
  }
}

box?.addEventListener("input", narrow);
