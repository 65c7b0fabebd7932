// The names that the door types for unnamed guests.

const fieldsIn = (root) => [...root.querySelectorAll("[form=guest-names][id^=name-]")];

/** Adds the names typed for a button's party to its request, so that any step also saves them. */
export function addTypedNames(body, button) {
  for (const field of fieldsIn(button.closest(".party"))) {
    if (field.value.trim()) body.set(field.name, field.value);
  }
}

/** Replaces a party, and keeps any name that is still being typed into it. */
export function replaceKeepingNames(old, fresh) {
  const typed = new Map(fieldsIn(old).map((field) => [field.id, field.value]));
  const focused = document.activeElement.id;
  old.replaceWith(fresh);
  for (const field of fieldsIn(fresh)) {
    field.value = typed.get(field.id) ?? "";
    if (field.id === focused) field.focus({ preventScroll: true });
  }
}

// The browser would press the first Save on the page, which may be another party's.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".guest-name input"))
    return;
  event.preventDefault();
  event.target.nextElementSibling.click();
});
