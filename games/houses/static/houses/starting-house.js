// Asks before a starting house takes the place of answers that have not been saved.
import { announce } from "../ui/announce.js";

export function guardAnswers(form) {
  const question = document.getElementById("replace-answers");
  if (!question) return;
  let hasUnsaved = Boolean(question.dataset.hasUnsaved);
  let chosen;
  form.addEventListener("input", (event) => {
    if (event.target.name !== "players") hasUnsaved = true; // That number is only for the preview.
  });
  document.querySelector(".starts").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || !hasUnsaved) return;
    event.preventDefault();
    chosen = link;
    link.closest("li").append(question);
    question.hidden = false;
    question.querySelector("button").focus();
    announce(question.firstElementChild.textContent);
  });
  question.querySelector("[value=replace]").addEventListener("click", () => {
    location.assign(chosen.href);
  });
  question.querySelector("[value=keep]").addEventListener("click", () => {
    question.hidden = true;
    const fold = question.closest("details");
    fold.open = false;
    fold.querySelector("summary").focus();
  });
}
