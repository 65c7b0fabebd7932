// Offers each name that is typed into a blank row for each first and last, and hides the empty rows.

for (const field of document.querySelectorAll("[name^=name-new]")) {
  const options = document.querySelectorAll(
    `select option[value=${field.name.slice("name-".length)}]`,
  );
  const follow = () => {
    const name = field.value.trim();
    for (const option of options) {
      if (name) option.textContent = name;
      option.hidden = !name && !option.selected;
    }
  };
  field.addEventListener("input", follow);
  follow();
}
