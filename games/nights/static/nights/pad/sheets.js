// The pad's dialogs.

import { setChildren } from "../../ui/children.js";
import { steady } from "../steady.js";
import { fill } from "../words.js";
import { showDialog } from "./dialog.js";
import { byId, dieOf, write } from "./draw.js";
import { recall, remember } from "./memory.js";

function open(id) {
  steady(byId(id).firstElementChild);
  showDialog(byId(id));
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
}

/** @param {Key} key */
export function askWho(key, chosen) {
  write(byId("who-title"), fill(byId("who-title").dataset.text, key));
  byId("who-choices").classList.toggle("both-teams", key.score === "named");
  setChildren(
    byId("who-choices"),
    key.taps.map((tap) => {
      const button = document.createElement("button");
      button.className = `button outlined team-${tap.team}`;
      button.textContent = tap.who;
      button.addEventListener("click", () => {
        // A double tap on her name would otherwise press the key underneath.
        steady(document.querySelector(".pad-deck"), 250);
        chosen(tap);
      });
      return button;
    }),
  );
  open("who");
}

/**
 * Asks how many dice each team grabbed after a bunco.
 * @param {PadState} table
 */
export function askGrab(table, chosen) {
  const sheet = byId("grab");
  nameTeams(sheet, table);
  /** @param {GrabChoice} grab */
  function buttonFor(grab) {
    const button = Object.assign(document.createElement("button"), { className: "pad-grab" });
    button.setAttribute("aria-label", grab.label);
    grab.grabbed.forEach((count, at) => {
      const half = Object.assign(document.createElement("span"), { className: `team-${at + 1}` });
      half.append(String(count), ...Array(count).fill(table.target).map(dieOf));
      button.append(half);
    });
    button.addEventListener("click", () => {
      steady(document.querySelector(".pad-deck"), 250);
      chosen(grab);
    });
    return button;
  }
  const hasAll = ({ grabbed }) => grabbed[0] + grabbed[1] === 3;
  setChildren(byId("grab-all"), table.pad.grabs.filter(hasAll).map(buttonFor));
  setChildren(byId("grab-some"), table.pad.grabs.filter((each) => !hasAll(each)).map(buttonFor));
  sheet.querySelector("details").open = false;
  open("grab");
}

/** @param {PadState} table */
function nameTeams(sheet, table) {
  table.pad.teams.forEach(({ label }, at) => {
    write(sheet.querySelector(`[data-team="${at + 1}"]`), label);
  });
}

/**
 * Asks in a new round whether the phone's owner is still here, as a table card's pad stays put.
 * @param {PadState} table
 */
export function askIfStillHere(table) {
  if (!table.moves) return;
  const [key, roundId, round] = (recall("table") ?? "").split(" ");
  const note = () => remember("table", `${table.key} ${table.round_id} ${table.round}`);
  const isNews = key === table.key && roundId !== table.round_id && table.status === "playing";
  if (!isNews || table.pad.onward) return note();
  // After a round is taken back, the moves that led to this one are old news.
  const moves = table.round > Number(round) ? table.moves : [];
  write(byId("still-here-title"), fill(byId("still-here-title").dataset.text, table));
  setChildren(
    byId("moves"),
    moves.map((text) => Object.assign(document.createElement("li"), { textContent: text })),
  );
  byId("still-here").querySelector("form").onsubmit = note;
  open("still-here");
}

/** @param {Model} model */
export function openMenu({ table, way, canChangeWay }, chosen) {
  const form = byId("menu").querySelector("form");
  form.elements.way.value = way;
  byId("ways").disabled = !canChangeWay;
  form.onchange = () => chosen(form.elements.way.value);
  const code = table.code.replace(/(.{4})/, "$1 ");
  if (byId("code")) write(byId("code"), fill(byId("code").dataset.text, { code }));
  open("menu");
}

/** Returns a form's numbers in lists, one for each value of this attribute. */
function numbersBy(form, attribute) {
  const lists = new Map();
  for (const input of form.querySelectorAll(`input[${attribute}]`)) {
    const key = input.getAttribute(attribute);
    lists.set(key, [...(lists.get(key) ?? []), Number(input.value)]);
  }
  return Object.fromEntries(lists);
}

/**
 * Asks for the totals. What was typed stays until the next round, in case it is refused or undone.
 * @param {PadState} table
 */
export function askTotals(table, entered, refusal) {
  byId("totals-refusal").hidden = !refusal;
  write(byId("totals-refusal"), refusal ?? "");
  const form = byId("totals").querySelector("form");
  if (form.dataset.round !== table.round_id) form.reset();
  form.dataset.round = table.round_id;
  nameTeams(form, table);
  for (const cell of form.querySelectorAll("[data-seat]")) {
    write(cell, table.pad.chairs[cell.dataset.seat - 1]);
  }
  form.querySelector("[data-close]").onclick = closeSheets;
  form.onsubmit = (event) => {
    event.preventDefault();
    closeSheets();
    const named = numbersBy(form, "data-named");
    entered({ ...numbersBy(form, "name"), ...(Object.keys(named).length ? { named } : {}) });
  };
  open("totals");
}
