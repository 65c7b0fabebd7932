// Keeps the console or the big screen in step with the night.

import { refresh, refreshOnce } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { hearNight } from "./signals.js";
import { steady } from "./steady.js";

const isConsole = document.querySelector("[data-part=step]") !== null;
const tables = new Map(); // The latest message about each, by its number.
const cheered = new Set();

const stageOf = (table) => `${table.round_id} ${table.phase} ${table.winner || 0}`;

/** Writes a table's score into its tile. Returns false if the page needs more than that. */
function showScore(table, before) {
  const tile = document.querySelector(`[data-table="${table.number}"]`);
  // A large room's pages leave tables out. The console counts them, and the big screen does not.
  if (!tile && !isConsole) return true;
  if (!tile) return before ? stageOf(before) === stageOf(table) : table.phase === "playing";
  if (table.version <= Number(tile.dataset.version)) return true;
  if (tile.dataset.stage !== stageOf(table) || table.way === "result") return false;
  const scores = Array.from(tile.querySelectorAll("[data-score]"));
  const changed = scores.some((score, team) => score.textContent !== String(table.score[team]));
  scores.forEach((score, team) => {
    score.textContent = table.score[team];
  });
  return changed && !("quiet" in tile.dataset);
}

function hearTable(table) {
  const { cheer } = table;
  const before = tables.get(table.number);
  tables.set(table.number, table);
  if (cheer && !cheered.has(cheer.id)) {
    cheered.add(cheer.id);
    document.dispatchEvent(new CustomEvent("bunco", { detail: { ...cheer, table: table.number } }));
  }
  const movesTheLastBunco = table.buncos !== (before ? before.buncos : 0);
  if (!showScore(table, before) || movesTheLastBunco) refresh();
}

function hearSignal(night) {
  hearNight(night);
  tables.clear();
  refresh();
}

function hearProps(detail) {
  document.dispatchEvent(new CustomEvent("props", { detail }));
  refresh();
}

let step;
let order;
let waiting;
let asked;
let quietCheck;

function pageChanged() {
  // Silence and check-ins send no message, so the console says how soon to look again.
  const seconds = isConsole && document.querySelector("[data-part=quiet]").dataset.seconds;
  clearTimeout(quietCheck);
  if (seconds) quietCheck = setTimeout(refresh, 1000 * seconds);
  // A page that was being fetched while news came in may be older than that news.
  for (const table of tables.values()) showScore(table, table);
  // The next step and the order of the tables can change under the host's finger.
  const tiles = Array.from(document.querySelectorAll("[data-part=tables] [data-table]"));
  const numbers = tiles.map((tile) => tile.dataset.table).join();
  if (order && order !== numbers) steady(document.querySelector("[data-part=tables]"));
  order = numbers;
  const latecomers = document.querySelector("[data-part=latecomers]");
  if (latecomers) {
    const names = latecomers.textContent;
    // Their notice pushes the tables down as it comes and goes.
    if (waiting !== undefined && waiting !== names) {
      steady(latecomers);
      steady(document.querySelector("[data-part=tables]"));
    }
    waiting = names;
  }
  const questions = document.querySelector("[data-part=props]");
  if (questions) {
    // So does a question about a prop.
    if (asked !== undefined && asked !== questions.textContent) {
      steady(questions);
      steady(document.querySelector("[data-part=tables]"));
    }
    asked = questions.textContent;
  }
  const button = document.getElementById("step");
  if (button && button.value !== step) {
    step = button.value;
    steady(button);
  }
}

document.addEventListener("refreshed", pageChanged);
document.addEventListener("stream-lost", () => tables.clear());
pageChanged();
const handlers = {
  hello: refresh,
  table: hearTable,
  props: hearProps,
  draws: refresh,
  bell: hearSignal,
  night: hearSignal,
};
listen(document.querySelector("[data-stream]").dataset.stream, handlers, refreshOnce);
