// The score pad: the server's last word on the table, plus the taps that it has not yet answered.

import { listen } from "../live/stream.js";
import { ring } from "./bell.js";
import { askWho, byId, cheer, draw, showRefusal } from "./pad-view.js";
import { newId, startQueue, waiting } from "./queue.js";

const words = byId("words").dataset;
// Links are absolute, but this phone may know the site by another name.
const pathOf = (url) => new URL(url).pathname;

let table = JSON.parse(byId("state").textContent);
let night = table;
let stalled = false;
let closeStream;

const isHere = (tap) =>
  tap.path === pathOf(table.entries_url) && tap.body.round_id === table.round_id;

/** The entries that count, as far as this phone knows. */
function entries(unanswered) {
  const known = new Set(table.pad.entries.map((entry) => entry.id));
  const undone = new Set(unanswered.map((tap) => tap.body.undoes));
  const added = unanswered.filter((tap) => tap.shown && !known.has(tap.body.id));
  return [...table.pad.entries, ...added.map((tap) => tap.shown)].filter(
    (entry) => !undone.has(entry.id),
  );
}

function scoreOf(shown) {
  if (table.way && table.way !== "tally") return table.score;
  const score = [0, 0];
  for (const { team, points, resets } of shown.filter((entry) => entry.team)) {
    score[team - 1] = resets ? 0 : score[team - 1] + points;
  }
  return score;
}

function view() {
  const unanswered = waiting().filter(isHere);
  const shown = entries(unanswered);
  const playing = night.status === "playing";
  const bell = playing && night.round_id === table.round_id && night.bell;
  const stage = bell ? table.pad.at_bell : table.pad.stage;
  const undoing = unanswered.some((tap) => tap.body.undoes) && table.way === "tally";
  return {
    table,
    bell,
    stage: undoing ? { ...stage, takes_tallies: playing } : stage,
    score: scoreOf(shown),
    settled: unanswered.length === 0,
    last: playing && shown.at(-1)?.can_undo ? shown.at(-1) : null,
    moves: playing && !bell && shown.length === 0 ? table.moves : [],
    unsent: waiting().length,
    offline: stalled || document.documentElement.dataset.live === "off",
  };
}

const redraw = () => draw(view());

function hearNight(fresh) {
  if (fresh.night_version < night.night_version) return;
  if (fresh.bell && !night.bell && fresh.status === "playing") ring();
  night = fresh;
}

/** News of the table that is on show. Answers and stream messages can overtake each other. */
function hearTable(fresh) {
  hearNight(fresh);
  const newer = fresh.version >= table.version && fresh.night_version >= table.night_version;
  const sameRound = fresh.number === table.number && fresh.round_id === table.round_id;
  if (sameRound && newer) table = { ...table, ...fresh };
  else if (fresh.version > table.version || fresh.night_version > table.night_version) resync();
  redraw();
}

let syncing = false;
let syncAgain = false;

async function resync() {
  redraw();
  syncAgain = syncing;
  if (syncing) return;
  syncing = true;
  try {
    const response = await fetch(location.href, {
      headers: { Accept: "application/json" },
      cache: "no-store",
      signal: AbortSignal.timeout(8_000),
    });
    if (response.status === 404) location.reload();
    sitAt(await response.json());
  } catch {
    setTimeout(() => {
      // While the stream is down it does the polling.
      if (document.documentElement.dataset.live !== "off") resync();
    }, 2_000);
  }
  syncing = false;
  if (syncAgain) resync();
}

/** The whole state, which may be of a new round and, on a player's own pad, of another table. */
function sitAt(fresh) {
  if (fresh.go_to) return location.assign(fresh.go_to);
  if (fresh.round_id !== table.round_id || fresh.key !== table.key) {
    const moved = fresh.key !== table.key;
    table = fresh;
    byId("who").close();
    if (moved) openStream();
  }
  hearTable(fresh);
}

function openStream() {
  closeStream?.();
  const handlers = {
    table: hearTable,
    bell(fresh) {
      hearNight(fresh);
      if (fresh.round_id === table.round_id) redraw();
      else resync();
    },
    night(fresh) {
      hearNight(fresh);
      resync();
    },
  };
  closeStream = listen(pathOf(table.stream_url), handlers, resync);
}

const enqueue = startQueue({
  counted(answer) {
    stalled = false;
    if (answer.key === table.key) hearTable(answer);
    else redraw();
  },
  refused(problem) {
    stalled = false;
    showRefusal(problem.detail ?? words.failed);
    resync();
  },
  stalled() {
    stalled = true;
    redraw();
  },
});

/** `shown` is how the entry counts on this phone until the server has answered. */
function enter(fields, shown) {
  const id = newId();
  enqueue({
    path: pathOf(table.entries_url),
    body: { id, round: table.round, round_id: table.round_id, ...fields },
    shown: shown && { ...shown, id, can_undo: true },
  });
  showRefusal(null);
  cheer(null);
  redraw();
}

for (const team of [1, 2]) {
  byId(`keys-${team}`).addEventListener("click", (event) => {
    const score = event.target.closest("button:enabled")?.dataset.score;
    const key = table.pad.keys[team - 1].find((each) => each.score === score);
    if (!key) return;
    const tally = (tap) => {
      enter({ type: "tally", score, ...tap.entry }, tap);
      if (score === "bunco") cheer(key.word);
    };
    if (key.taps.length > 1) askWho(team, key, tally);
    else tally(key.taps[0]);
  });
  document.querySelector(`[data-winner="${team}"]`).addEventListener("click", () => {
    enter({ type: "roll_off", winner: team }, { label: words.rollOff });
  });
}
byId("confirm").addEventListener("click", () =>
  enter({ type: "confirm" }, { label: words.confirm }),
);
byId("undo").addEventListener("click", () => enter({ type: "undo", undoes: view().last.id }));

redraw();
openStream();
