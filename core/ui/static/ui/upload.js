// Refuses a file that is too large as soon as it is chosen, before bad wifi has to carry it.

document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  input.parentElement.querySelector(".field-error")?.remove();
  if (!(input.files[0]?.size > Number(input.dataset.mostBytes))) return;
  input.value = "";
  const error = document.createElement("p");
  error.className = "field-error";
  error.setAttribute("role", "alert");
  error.textContent = input.dataset.tooLarge;
  input.after(error);
});
