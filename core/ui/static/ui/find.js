// Narrows a list of [data-name] rows as a name is typed into [data-find].

// Unicode cannot take the stroke off these, or take them apart. `names.py` has the same table.
const LETTERS = "ø:o ł:l đ:d ð:d ħ:h ŧ:t ı:i ŋ:n ə:e ß:ss æ:ae œ:oe þ:th ς:σ ʻ: ʼ: ‘: ':";
const plainLetters = new Map(LETTERS.split(" ").map((pair) => pair.split(":")));

const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}’]/gu, "")
    .replace(/[^a-z ]/g, (char) => (plainLetters.has(char) ? plainLetters.get(char) : char));
const box = document.querySelector("[data-find]");

export function narrow() {
  const words = plain(box.value).split(/\s+/);
  for (const row of document.querySelectorAll("[data-name]")) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
  }
}

box?.addEventListener("input", narrow);
