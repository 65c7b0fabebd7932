// The score pad: turns taps into entries.

import { announce } from "../../ui/announce.js";
import "../awake.js";
import { newId, startQueue, waiting } from "../queue.js";
import { steady } from "../steady.js";
import { byId, cheer, draw, showRefusal } from "./draw.js";
import { drawHostStep } from "./host.js";
import { recall, remember } from "./memory.js";
import { modelOf } from "./model.js";
import { drawOnward, goOnSoon, stepTap } from "./onward.js";
import { askGrab, askIfStillHere, askTotals, askWho, closeSheets, openMenu } from "./sheets.js";
import { speak } from "./speak.js";
import { pathOf, startSync } from "./sync.js";

const DICE = 3;
// A pad that was away hears that its taps came too late just before it hears of the new round.
const CATCHING_UP_MS = 3000;
const words = byId("words").dataset;
const phone = {
  id: recall("phone") ?? remember("phone", newId()),
  way: recall("way") ?? "tally",
  picked: [],
};
let stalled = false;
let drawnRound;
let cheered;
let refusalStaysUntil = 0;

const known = startSync(JSON.parse(byId("state").textContent), redraw);
cheered = known.table.pad.cheer?.id;
const seenEntries = new Set(known.table.pad.entries.map((entry) => entry.id));

/** Cheers a roll that has just taken a prop, unless more has been tapped since. */
function cheerProp({ settled }) {
  // While a roll waits for a signal, another table may get a later one.
  if (stalled) for (const tap of waiting()) seenEntries.add(tap.body.id);
  const { prop_cheer, cheer: bunco, entries } = known.table.pad;
  if (prop_cheer && !seenEntries.has(prop_cheer.id) && settled) {
    cheer(bunco?.word, prop_cheer.text);
    announce(prop_cheer.text);
  }
  // Its own tap can reach the pad by the stream before it is answered, and is then still to cheer.
  if (settled) for (const entry of entries) seenEntries.add(entry.id);
}

function model() {
  const { entries_url, round_id } = known.table;
  const isAtThisTable = (tap) => tap.step || tap.path === pathOf(entries_url);
  const here = (tap) => isAtThisTable(tap) && tap.body.round_id === round_id;
  return modelOf(known, waiting().filter(here), phone);
}

function redraw() {
  if (drawnRound !== known.table.round_id) {
    drawnRound = known.table.round_id;
    phone.picked = [];
    if (Date.now() > refusalStaysUntil) showRefusal(null);
    closeSheets();
    askIfStillHere(known.table);
  }
  if (known.table.status === "finished") byId("still-here").close();
  const now = model();
  const bunco = known.table.pad.cheer;
  // A tallied bunco is cheered as it is tapped. Dice are a bunco only once the server says so.
  if (bunco && bunco.id !== cheered && now.way === "dice") cheer(bunco.word);
  cheered = bunco?.id ?? cheered;
  cheerProp(now);
  const offline = stalled || document.documentElement.dataset.live === "off";
  draw(now, {
    unsent: waiting().length,
    offline,
    undoLabel: phone.picked.length ? words.die : (now.last?.label ?? now.wayBack),
  });
  drawOnward(now, redraw);
  drawHostStep(now, known.night);
  speak(now, offline);
}

const enqueue = startQueue({
  /** @param {PadState} answer */
  counted(answer, tap) {
    stalled = false;
    known.hearAnswer(answer, Boolean(tap.step));
    redraw();
  },
  refused(problem, tap) {
    stalled = false;
    known.hurry();
    redraw();
    if (problem.code === "totals_too_low") enterTotals(problem.detail);
    else showRefusal(problem.detail ?? words.failed);
    const isAheadOfThePad = problem.code === "round_closed" && tap.body.round_id === drawnRound;
    refusalStaysUntil = isAheadOfThePad ? Date.now() + CATCHING_UP_MS : 0;
    announce(problem.detail ?? words.failed);
  },
  stalled() {
    stalled = true;
    redraw();
  },
});

/** Sends an entry. `shown` is how the entry counts on this phone until the server has answered. */
function enter(fields, shown) {
  const { entries_url, round, round_id, seat } = known.table;
  const id = newId();
  goOnSoon(["confirm", "totals"].includes(fields.type) ? round_id : undefined);
  // Ringing the starting bell does not make her the scorekeeper. Anything else does.
  const keeper = fields.type === "start" ? {} : { phone: phone.id, phone_seat: seat };
  enqueue({
    path: pathOf(entries_url),
    body: { id, round, round_id, ...keeper, ...fields },
    shown: shown && { can_undo: true, ...shown, id },
  });
  showRefusal(null);
  cheer(null);
  redraw();
}

/** @param {"next" | "back"} way */
function takeStep(way) {
  enqueue(stepTap(way, known.table));
  showRefusal(null);
  redraw();
}

/** Enters a roll. After a bunco, a house that grabs the dice first asks who got them. */
function enterRoll(fields, shown, isBunco) {
  /** @param {Partial<GrabChoice>} grab */
  const chosen = ({ grabbed, grab_points }) => {
    enter({ ...fields, grabbed }, { ...shown, grab_points, isBunco });
    if (isBunco && fields.type === "tally") cheer(words.bunco);
  };
  if (isBunco && known.table.pad.grabs.length) askGrab(known.table, chosen);
  else chosen({});
}

function tally(button) {
  const { keys, named_keys } = known.table.pad;
  const group = button.parentElement;
  const itsKeys = { "keys-1": keys[0], "keys-2": keys[1], "named-keys": named_keys }[group.id];
  /** @type {Key} */
  const key = itsKeys[[...group.children].indexOf(button)];
  /** @param {KeyTap} tap */
  const chosen = (tap) =>
    enterRoll({ type: "tally", score: key.score, ...tap.entry }, tap, key.is_bunco);
  if (key.taps.length > 1) askWho(key, chosen);
  else chosen(key.taps[0]);
}

function pick(face) {
  phone.picked.push(face);
  if (phone.picked.length < DICE) return redraw();
  const dice = phone.picked.splice(0);
  const isBunco = dice.every((each) => each === known.table.target);
  enterRoll({ type: "roll", dice }, { label: dice.join("-"), dice }, isBunco);
  redraw();
}

function enterTotals(refusal) {
  const entered = (totals) => {
    enter({ type: "totals", ...totals }, { label: words.totals, score: totals.score });
  };
  askTotals(known.table, entered, refusal);
}

const actions = {
  start: () => enter({ type: "start" }),
  "take-over": () => enter({ type: "take_over" }),
  confirm: () => enter({ type: "confirm" }, { label: words.confirm }),
  undo() {
    if (phone.picked.pop()) redraw();
    else if (model().last) enter({ type: "undo", undoes: model().last.id });
    else takeStep("back");
  },
  "go-on": () => takeStep("next"),
  roll() {
    phone.picked = [];
    steady(byId("roll"));
    const type = model().stage.takes_rolls ? "roll" : "roll_off";
    enter({ type, on_screen: true }, { label: words.rolling, can_undo: false });
  },
  "open-totals": () => enterTotals(),
  "open-menu"() {
    openMenu(model(), (way) => {
      phone.way = remember("way", way);
      phone.picked = [];
      redraw();
    });
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button:enabled");
  if (!button) return;
  const { score, face, winner } = button.dataset;
  if (score) tally(button);
  else if (face) pick(Number(face));
  else if (winner) enter({ type: "roll_off", winner: Number(winner) }, { label: words.rollOff });
  else actions[button.id]?.();
});

redraw();
