// Holds the server's last word on the table and the night, from the stream and from taps' answers.

import { fetchWithin } from "../../live/request.js";
import { listen } from "../../live/stream.js";
import { followBellTest, ring } from "../bell.js";
import { showClock } from "../clock.js";
import { recall, remember } from "./memory.js";

/** Returns a link without its host, since this phone may know the site by another name. */
export function pathOf(url) {
  const { pathname, search } = new URL(url, location.href);
  return pathname + search;
}

/**
 * Returns the newest state that this phone has. A page that was opened with no signal has an old one.
 * @param {PadState} inThePage
 * @returns {{ table: PadState, night: NightState }}
 */
function latest(inThePage) {
  const both = { table: inThePage, night: inThePage };
  if (!("copyOfOld" in document.documentElement.dataset)) return both;
  const heard = JSON.parse(recall("pad") ?? "{}");
  const isHers = heard.path === location.pathname;
  const { table, night } = isHers && heard.table.layout >= inThePage.layout ? heard : both;
  return { table, night: { ...night, clock: null } };
}

/**
 * Returns whether `fresh` is no older than `table`. Answers and messages can overtake each other.
 * @param {TableState} fresh
 * @param {TableState} table
 */
function isCurrent(fresh, table) {
  const steps = ["layout", "version", "night_version"].map((each) => fresh[each] - table[each]);
  return (steps.find((step) => step !== 0) ?? 0) >= 0;
}

/**
 * Follows the table, and calls `redraw` whenever there may be something new to draw.
 * @param {PadState} inThePage
 */
export function startSync(inThePage, redraw) {
  const known = { ...latest(inThePage), hearAnswer, hurry: () => stream?.hurry() };
  /** @type {SeatState} Where she sits, on a pad that was opened from her ticket. */
  let seat;
  /** @type {Moves} */
  let moves;
  // A stream's first word is believed whatever its version, as the site may have been restored.
  const unchecked = new Set();
  // With no table to score at, a player goes to her ticket, and the host to her console.
  const elsewhere = inThePage.console_url ?? inThePage.ticket_url;

  function changed() {
    remember("pad", JSON.stringify({ ...known, path: location.pathname }));
    redraw();
  }

  /** Takes the host, and the tablet of a night's only table, to the prizes. */
  function showResults() {
    const prizes = known.table.pad.onward && inThePage.prizes_url;
    if (inThePage.console_url ?? prizes) location.assign(inThePage.console_url ?? prizes);
  }

  /** @param {NightState} fresh */
  function takeNight(fresh, believed = false) {
    const { night } = known;
    if (fresh.night_version < night.night_version && !believed) return;
    if (fresh.status === "finished" && night.status === "playing") showResults();
    if (fresh.round_id === night.round_id && fresh.status === "playing") {
      if (fresh.bell && !night.bell) ring();
      else if (fresh.started && !night.started) ring(1);
    }
    followBellTest(fresh.bell_test);
    known.night = fresh;
    showClock(fresh.clock);
  }

  /** @param {TableMessage & Partial<PadState>} fresh */
  function takeTable(fresh, believed = false) {
    takeNight(fresh);
    if (believed || isCurrent(fresh, known.table)) known.table = { ...known.table, ...fresh };
    changed();
  }

  /** @param {NightState} fresh */
  function hearNight(fresh) {
    takeNight(fresh, unchecked.delete("night"));
    if (fresh.status !== "playing" && inThePage.ticket_url) location.assign(elsewhere);
    else if (!fresh.round_id) location.reload();
    changed();
  }

  /** @param {SeatState} fresh */
  function hearSeat(fresh) {
    seat = fresh;
    remember("seat", JSON.stringify({ seat, path: inThePage.ticket_url })); // For `ticket.js`.
    if (!seat.table) location.assign(elsewhere);
    // After a swap within her table, its state may be no different.
    else if (isAtHerTable(known.table)) takeTable({ ...known.table, ...herPlace() });
  }

  /** @param {TableState} table */
  const isAtHerTable = (table) => table.number === seat?.table && table.round_id === seat.round_id;
  const herPlace = () => ({ ...seat.pad, seat: seat.seat });

  /** @param {TableMessage} fresh */
  function hearTable(fresh) {
    if (inThePage.ticket_url && !isAtHerTable(fresh)) return;
    const itsMoves = moves?.round_id === fresh.round_id ? moves.moves : [];
    const extras = inThePage.ticket_url ? herPlace() : { moves: itsMoves };
    takeTable({ ...fresh, ...extras }, unchecked.delete("table"));
  }

  /**
   * Takes in the answer to a tap. A new round is left to the stream, which knows where she sits,
   * unless this is a table's own pad and has just asked for that round.
   * @param {PadState} answer
   */
  function hearAnswer(answer, changesRound = false) {
    const { key, round_id, version } = known.table;
    known.hurry();
    const mayBeNew = changesRound && !inThePage.ticket_url;
    if (answer.key !== key || (answer.round_id !== round_id && !mayBeNew)) return;
    if (answer.version !== version && document.documentElement.dataset.live !== "on") {
      stream?.forget();
    }
    takeTable(answer);
  }

  async function poll() {
    const before = known.table;
    try {
      const options = { headers: { Accept: "application/json" }, cache: "no-store" };
      const response = await fetchWithin(8000, location.href, options);
      if (response.status === 404) location.reload();
      /** @type {PadState & { go_to?: string }} */
      const fresh = await response.json();
      if (fresh.go_to) location.assign(fresh.go_to);
      if (!fresh.pad) return false;
      takeNight(fresh, known.table === before);
      takeTable(fresh, known.table === before);
      return true;
    } catch {
      return false;
    }
  }

  const handlers = {
    hello() {
      unchecked.add("night").add("table");
      redraw();
    },
    moves(fresh) {
      moves = fresh;
    },
    seat: hearSeat,
    table: hearTable,
    bell: hearNight,
    night: hearNight,
  };
  const stream = inThePage.stream_url ? listen(pathOf(inThePage.stream_url), handlers, poll) : null;
  document.addEventListener("stream-lost", redraw);
  showClock(known.night.clock);
  followBellTest(known.night.bell_test);
  return known;
}
