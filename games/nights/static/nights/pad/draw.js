// Draws the pad. What it says, and what each key is worth, comes from the server.

import { setChildren } from "../../ui/children.js";
import { steady } from "../steady.js";
import { fill } from "../words.js";
import "./height.js";

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Sets the text only if it differs, since a screen reader loses its place in rewritten text. */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export function dieOf(face) {
  const die = copyOf("die");
  die.dataset.face = face;
  return die;
}

/** @param {Key[]} keys */
function drawKeys(group, keys, enabled) {
  const layout = JSON.stringify(keys.map((key) => [key.word, key.dice]));
  // The keys are rebuilt only when they change, so that none is replaced under a finger.
  if (group.dataset.layout !== layout) {
    group.dataset.layout = layout;
    setChildren(
      group,
      keys.map(({ score, word, dice }) => {
        const button = copyOf("key");
        button.dataset.score = score;
        button.querySelector(".word").textContent = word;
        button.querySelector(".dice").append(...dice.map(dieOf));
        return button;
      }),
    );
  }
  for (const button of group.children) button.disabled = !enabled;
}

/**
 * @param {number} team
 * @param {Model} model
 */
function drawTeam(team, { table, stage, score, settled }) {
  const { names, label } = table.pad.teams[team - 1];
  const panel = byId(`team-${team}`);
  panel.querySelectorAll(".pad-names span").forEach((span, at) => {
    write(span, names[at]);
  });
  panel.classList.toggle("won", settled && stage.winner === team);
  write(panel.querySelector(".pad-score"), score[team - 1]);
  write(document.querySelector(`[data-winner="${team}"]`), label);
  byId(`keys-${team}`).setAttribute("aria-label", label);
  drawKeys(byId(`keys-${team}`), table.pad.keys[team - 1], stage.takes_tallies);
}

/** @param {Model} model */
function drawPrompt({ table, stage, bell, way, tray, settled, watching, isOver }) {
  document.querySelector(".pad").classList.toggle("rung", bell);
  byId("bell").hidden = !bell;
  write(byId("headline"), stage.headline);
  write(byId("detail"), stage.detail);
  byId("tray").hidden = tray.length === 0;
  byId("tray").setAttribute("aria-label", tray.join(", "));
  setChildren(byId("tray"), tray.map(dieOf));
  byId("chairs").hidden = stage.phase !== "playing" || tray.length > 0;
  [...byId("chairs").children].forEach((chair, at) => {
    write(chair, table.pad.chairs[at]);
    chair.classList.toggle("hers", table.seat === at + 1);
  });
  if (byId("prizes")) byId("prizes").hidden = !isOver;
  byId("start").hidden = !stage.can_start;
  document.querySelector(".pad").classList.toggle("can-start", Boolean(stage.can_start));
  // A table on paper, or with dice still to roll, is not yet level just because its pad is empty.
  const undecided =
    (way === "totals" && stage.takes_totals) || (way === "dice" && stage.takes_rolls);
  byId("confirm").hidden = watching || !["last_taps", "won"].includes(stage.phase);
  byId("roll-off").hidden = watching || stage.phase !== "tied" || undecided;
  // Until the server has every tap, the result on show may not be the one that would be confirmed.
  for (const button of document.querySelectorAll("#confirm, #roll-off button")) {
    button.disabled = !settled;
  }
}

/** @param {Model} model */
function drawDeck({ table, stage, way, watching, keeping, settled }) {
  for (const panel of document.querySelectorAll("[data-way]")) {
    panel.hidden = panel.dataset.way !== (watching ? "watching" : way);
  }
  const hasFourRows = table.pad.named_keys.length > 0 && table.pad.keys[0].length > 4;
  document.querySelector(".pad").classList.toggle("four-rows", hasFourRows && way === "tally");
  byId("named-keys").hidden = table.pad.named_keys.length === 0;
  drawKeys(byId("named-keys"), table.pad.named_keys, stage.takes_tallies);
  for (const key of document.querySelectorAll("button[data-face]")) {
    key.disabled = !stage.takes_rolls;
  }
  byId("roll").disabled = !settled || !(stage.takes_rolls || stage.phase === "tied");
  byId("open-totals").disabled = !stage.takes_totals;
  write(byId("keeper"), table.pad.keeper?.text ?? "");
  byId("keeping").hidden = !keeping || !table.stream_url;
  document.querySelector(".pad").classList.toggle("keeping", !byId("keeping").hidden);
}

/** @param {Model} model */
export function draw(model, { unsent, offline, undoLabel }) {
  for (const id of ["table-name", "round-name"]) {
    write(byId(id), fill(byId(id).dataset.text, model.table));
  }
  byId("target").firstElementChild.dataset.face = model.table.target;
  for (const team of [1, 2]) drawTeam(team, model);
  drawPrompt(model);
  drawDeck(model);
  // A tap too many on Undo must not go on to take back the round.
  if (model.wayBack && byId("undo-label").textContent !== undoLabel) steady(byId("undo"));
  byId("undo").disabled = !undoLabel;
  write(byId("undo-label"), undoLabel ?? "");
  const sending = byId("sending");
  sending.hidden = !offline;
  write(sending, fill(sending.dataset[unsent ? "waiting" : "offline"], { count: unsent }));
}

export function showRefusal(reason) {
  byId("refusal").hidden = !reason;
  write(byId("refusal"), reason ?? "");
}

let cheering;

/** Shows the cheer for a bunco, for a prop or for both. With neither, it ends the cheer. */
export function cheer(word, prop = "") {
  byId("cheer").textContent = word ? `${word}!` : "";
  if (prop) {
    byId("cheer").append(Object.assign(document.createElement("small"), { textContent: prop }));
  }
  byId("cheer").hidden = !word && !prop;
  clearTimeout(cheering);
  cheering = setTimeout(
    () => {
      byId("cheer").hidden = true;
    },
    prop ? 2200 : 1400,
  );
}
