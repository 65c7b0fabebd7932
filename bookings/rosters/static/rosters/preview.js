// Reads the sheet again as soon as a column's meaning is changed, and keeps that column in view.

const form = document.getElementById("columns");

if (form) {
  form.querySelector("[data-without-scripts]").hidden = true;
  let isTyping = false;
  // The arrow keys change a closed menu one step at a time, so they wait for Enter or the button.
  form.addEventListener("keydown", (event) => {
    isTyping = true;
    form.querySelector("[data-without-scripts]").hidden = false;
    if (event.key === "Enter" && event.target.matches("select")) isTyping = false;
  });
  form.addEventListener("pointerdown", () => {
    isTyping = false;
  });
  form.addEventListener("change", ({ target }) => {
    form.action = `#${target.id}`;
    if (!isTyping) form.submit();
  });
}
