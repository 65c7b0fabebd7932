// Runs the rules editor's buttons on the page. Without this, each posts the form: see `steps.py`.
import { announce } from "../ui/announce.js";
import { followSheet } from "./live-sheet.js";
import { guardAnswers } from "./starting-house.js";

const form = document.getElementById("rules");
const list = document.getElementById("prize-lines");
const blank = document.getElementById("blank-prize").content;
const removedNote = document.getElementById("prize-removed");
const addPrize = form.querySelector("[value=add_prize]");
const addRoll = form.querySelector("[value=add_roll]");
const NUMBERED = ["name", "id", "for", "aria-describedby"];
const removed = []; // Each line that Undo can bring back, the latest last.

const lineOf = (element) => element.closest(".prize-line");
const choicesOf = (select) => [...select.options].map((each) => each.value + each.text).join();
const hiddenRoll = () => form.querySelector(".named-roll[hidden]");

/** Gives each line's fields the number of its place, and offers only the steps that it can take. */
function renumber() {
  const lines = [...list.children];
  lines.forEach((line, at) => {
    line.setAttribute("aria-label", line.getAttribute("aria-label").replace(/\d+/, at + 1));
    for (const name of NUMBERED)
      for (const each of line.querySelectorAll(`[${name}]`))
        each.setAttribute(name, each.getAttribute(name).replace(/prize-\w+-/g, `prize-${at}-`));
    line.querySelector("[value^=up]").disabled = at === 0;
    line.querySelector("[value^=down]").disabled = at === lines.length - 1;
    showFieldsThatApply(line);
  });
  addPrize.disabled = lines.length >= Number(list.dataset.most);
  document.getElementById("prizes-full").hidden = !addPrize.disabled;
}

/** Hides what this kind of prize does not have, unless it holds an answer that she must clear. */
function showFieldsThatApply(line) {
  const [kind] = line.querySelector("select").value.split(/[:_]/);
  for (const part of line.querySelectorAll("[data-kinds]")) {
    const { kinds } = part.dataset;
    const field = part.querySelector("input, select");
    const isAnswered =
      field.type === "text" ? field.value : field.checked || field.selectedIndex > 0;
    part.hidden = Boolean(kinds) && !kinds.split(" ").includes(kind) && !isAnswered;
  }
}

/** Moves a line by moving its neighbor, so that it keeps the focus, and stays under her thumb. */
function move(button, step) {
  const line = lineOf(button);
  const { top } = line.getBoundingClientRect();
  if (step === "up") line.after(line.previousElementSibling);
  else line.before(line.nextElementSibling);
  renumber();
  scrollBy(0, line.getBoundingClientRect().top - top);
  if (button.disabled) line.querySelector("summary").focus();
  announce(line.getAttribute("aria-label"));
}

const steps = {
  up: move,
  down: move,
  add_prize() {
    removed.length = 0;
    removedNote.hidden = true;
    list.append(document.importNode(blank.firstElementChild, true));
    list.lastElementChild.querySelector("select").focus();
  },
  remove(button) {
    const line = lineOf(button);
    removed.push({ line, at: [...list.children].indexOf(line) });
    line.remove();
    removedNote.hidden = false;
    removedNote.querySelector("button").focus({ preventScroll: true });
    announce(removedNote.firstElementChild.textContent);
  },
  undo() {
    const { line, at } = removed.pop();
    list.insertBefore(line, list.children[at] ?? null);
    line.querySelector("select").focus();
    removedNote.hidden = removed.length === 0;
  },
  add_roll() {
    const roll = hiddenRoll();
    roll.hidden = false;
    roll.querySelector("input").focus();
    addRoll.hidden = !hiddenRoll();
  },
  remove_roll(button) {
    const roll = button.closest(".named-roll");
    for (const field of roll.querySelectorAll("input"))
      if (field.type === "checkbox") field.checked = false;
      else field.value = "";
    roll.hidden = true;
    addRoll.hidden = false;
    addRoll.focus();
  },
};

/** Gives each line the choices that came with the sheet, which follow her rolls and her words. */
function takeChoices() {
  const fresh = document.getElementById("fresh-choices");
  if (!fresh) return;
  for (const line of [...list.children, blank]) {
    const select = line.querySelector("select");
    if (choicesOf(select) === choicesOf(fresh)) continue; // She may have it open.
    const chosen = select.options[select.selectedIndex];
    select.innerHTML = fresh.innerHTML;
    select.value = chosen.value;
    if (select.value !== chosen.value) {
      select.append(chosen);
      select.value = chosen.value;
    }
  }
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=step], button[value=undo]");
  if (!button) return;
  event.preventDefault();
  const [step] = button.value.split(":");
  steps[step](button, step);
  renumber();
  form.dispatchEvent(new Event("input"));
});

list.addEventListener("change", (event) => showFieldsThatApply(lineOf(event.target)));
form.addEventListener("input", (event) => event.target.removeAttribute("aria-invalid"));

// Enter in a line goes on to the next, and does not save a list that is half typed.
list.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  (lineOf(event.target).nextElementSibling?.querySelector("select") ?? addPrize).focus();
});

renumber();
followSheet(form, takeChoices);
guardAnswers(form);
