// Narrows a list of [data-name] rows as a name is typed into [data-find].

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

document.querySelector("[data-find]")?.addEventListener("input", (event) => {
  const wanted = plain(event.target.value);
  for (const row of document.querySelectorAll("[data-name]")) {
    row.hidden = !plain(row.dataset.name).includes(wanted);
  }
});
