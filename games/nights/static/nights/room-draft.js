// Keeps the winners that she has tapped on her phone, so that leaving the page loses none of them.

import { recall, remember } from "./pad/memory.js";

const all = (root, selector) => Array.from(root.querySelectorAll(selector));
const fieldsOf = (table) => all(table, "input:not([name$='-shown'])");

/** Returns a text that changes with the round, with who sits at the table, or with its result. */
function markOf(table) {
  const shown = table.querySelector("[name$='-shown']");
  const names = all(table, ".counter span").map((each) => each.textContent);
  return [shown.form.elements.round.value, shown.name, shown.value, ...names].join();
}

/** Saves the fields of each table that she has touched. */
export function saveDraft(form) {
  const draft = {};
  for (const table of all(form, ".room-table:not([data-part])")) {
    draft[markOf(table)] = fieldsOf(table).map((field) =>
      field.type === "radio" ? field.checked : field.value,
    );
  }
  remember("winners", JSON.stringify(draft));
}

/** Fills in each untouched table that is as it was when it was saved, and returns those tables. */
export function restoreDraft(form) {
  const draft = JSON.parse(recall("winners") ?? "{}");
  const isAsItWas = (table) => draft[markOf(table)]?.length === fieldsOf(table).length;
  const tables = all(form, ".room-table[data-part]").filter(isAsItWas);
  for (const table of tables) {
    const values = draft[markOf(table)];
    fieldsOf(table).forEach((field, at) => {
      field[field.type === "radio" ? "checked" : "value"] = values[at];
    });
  }
  return tables;
}
