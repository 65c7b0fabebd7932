// Keeps a ticket, the console or the big screen in step with the night.

import { refresh } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { announceChange } from "../ui/announce.js";
import { ring } from "./bell.js";
import { showClock } from "./clock.js";
import { startQueue } from "./queue.js";
import { steady } from "./steady.js";

const QUIET_CHECK_MS = 15_000;

const showsTables = document.querySelector("[data-room]") !== null;
const signals = () => document.querySelector("[data-part=signals]");
const tables = new Map();
const cheered = new Set();
let night = null;

const stageOf = (table) => `${table.round_id} ${table.phase} ${table.winner ?? 0}`;

/** Writes a table's score into its tile. False if the page needs more than that. */
function showScore(table, before) {
  const tile = document.querySelector(`[data-table="${table.number}"]`);
  // A large room's console leaves out the tables that are simply playing.
  if (!tile) return before ? stageOf(before) === stageOf(table) : table.phase === "playing";
  if (table.version <= Number(tile.dataset.version)) return true;
  if (tile.dataset.stage !== stageOf(table) || table.way === "result") return false;
  const scores = [...tile.querySelectorAll("[data-score]")];
  const changed = scores.some((score, team) => score.textContent !== String(table.score[team]));
  scores.forEach((score, team) => {
    score.textContent = table.score[team];
  });
  return changed && !("quiet" in tile.dataset);
}

/** A ticket cares only for how its table's round came out. */
function hearOwnTable(table) {
  const shown = document.querySelector("[data-outcome]").dataset.outcome;
  if (shown !== String(table.done ? table.winner : "")) refresh();
}

function hearTable(table) {
  const { cheer } = table.pad;
  const before = tables.get(table.number);
  tables.set(table.number, table);
  const bunco = cheer && !cheered.has(cheer.id);
  if (bunco) {
    cheered.add(cheer.id);
    document.dispatchEvent(new CustomEvent("bunco", { detail: { ...cheer, table: table.number } }));
  }
  // A bunco, or its undoing, moves the prop.
  if (!showScore(table, before) || bunco || before?.pad.cheer) refresh();
}

function showSignals() {
  const bell = signals().querySelector("[data-bell]");
  if (!night || !bell || night.night_version <= Number(signals().dataset.version)) return;
  bell.hidden = !(night.bell && night.status === "playing");
  signals().dataset.started = night.started ? "yes" : "no";
  showClock(night.clock);
  speak();
}

function speak() {
  const words = (part) => part?.innerText.replace(/\s+/g, " ").trim() ?? "";
  announceChange("bell", words(signals().querySelector("[data-bell]:not([hidden])")));
  announceChange("news", [...document.querySelectorAll("[data-spoken]")].map(words).join(" "));
}

function hearNight(fresh) {
  const sameLayout = String(fresh.layout) === signals().dataset.layout;
  const hadRung = signals().querySelector("[data-bell]")?.hidden === false;
  if (sameLayout && fresh.bell && !hadRung) ring();
  else if (sameLayout && fresh.started && signals().dataset.started === "no") ring(1);
  night = fresh;
  showSignals();
  // A ticket has nothing more to learn from a bell, which spares the server a whole room's requests.
  if (showsTables || !sameLayout) refresh();
}

let step;
let order;
let streamPath;
let closeStream;

function pageChanged() {
  const isOld = "copyOfOld" in document.documentElement.dataset;
  showClock(isOld ? null : { ...signals().querySelector("[data-clock]")?.dataset });
  speak();
  // A page that was being fetched while news came in may be older than that news.
  showSignals();
  for (const table of tables.values()) showScore(table, table);
  // The next step and the order of the tables can change under the host's finger.
  const tiles = [...document.querySelectorAll("[data-part=tables] [data-table]")];
  const numbers = tiles.map((tile) => tile.dataset.table).join();
  if (order && order !== numbers) steady(document.querySelector("[data-part=tables]"));
  order = numbers;
  const button = document.getElementById("step");
  if (button && button.value !== step) {
    step = button.value;
    steady(button);
  }
  // A ticket's stream is her table's, so it changes as she moves.
  const path = document.querySelector("[data-stream]").dataset.stream;
  if (path !== streamPath) {
    streamPath = path;
    closeStream?.();
    const table = showsTables ? hearTable : hearOwnTable;
    closeStream = listen(path, { table, bell: hearNight, night: hearNight }, refresh);
  }
}

document.addEventListener("refreshed", pageChanged);
pageChanged();
// Silence sends no message, so the console must look for it.
if (document.querySelector("[data-part=step]")) setInterval(refresh, QUIET_CHECK_MS);
// Taps that a pad on this phone could not send go with the next page that loads.
startQueue({ counted() {}, refused() {}, stalled() {} });
