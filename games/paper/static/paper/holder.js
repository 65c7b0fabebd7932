// Offers each name that is typed into a blank row as the prop's holder, and hides the empty rows.

for (const field of document.querySelectorAll("[name^=name-new]")) {
  const option = document.querySelector(
    `[name=holder] [value=${field.name.slice("name-".length)}]`,
  );
  const follow = () => {
    const name = field.value.trim();
    if (name) option.textContent = name;
    option.hidden = !name && !option.selected;
  };
  field.addEventListener("input", follow);
  follow();
}
