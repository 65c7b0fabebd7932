// The pad's dialogs.

import { setChildren } from "../../ui/children.js";
import { steady } from "../steady.js";
import { fill } from "../words.js";
import { showDialog } from "./dialog.js";
import { byId, write } from "./draw.js";
import { recall, remember } from "./memory.js";

function open(id) {
  steady(byId(id).firstElementChild);
  showDialog(byId(id));
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
}

/** @param {Key} key */
export function askWho(team, key, chosen) {
  write(byId("who-title"), fill(byId("who-title").dataset.text, key));
  setChildren(
    byId("who-choices"),
    key.taps.map((tap) => {
      const button = document.createElement("button");
      button.className = `button outlined team-${team}`;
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
 * Asks in a new round whether the phone's owner is still here, as a table card's pad stays put.
 * @param {PadState} table
 */
export function askIfStillHere(table) {
  if (!table.moves) return;
  const [key, roundId, round] = (recall("table") ?? "").split(" ");
  const note = () => remember("table", `${table.key} ${table.round_id} ${table.round}`);
  if (key !== table.key || roundId === table.round_id || table.status !== "playing") return note();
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
  table.pad.teams.forEach(({ label }, at) => {
    write(form.querySelector(`[data-team="${at + 1}"]`), label);
  });
  table.pad.chairs.forEach((name, at) => {
    write(byId(`seat-${at + 1}`), name);
  });
  form.querySelector("[data-close]").onclick = closeSheets;
  form.onsubmit = (event) => {
    event.preventDefault();
    const numbers = (name) => new FormData(form).getAll(name).map(Number);
    closeSheets();
    entered({ score: numbers("score"), buncos: numbers("buncos"), minis: numbers("minis") });
  };
  open("totals");
}
