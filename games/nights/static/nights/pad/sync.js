// The server's last word on the table and the night. Answers and messages can overtake each other.

import { listen } from "../../live/stream.js";
import { ring } from "../bell.js";
import { showClock } from "../clock.js";
import { recall, remember } from "./memory.js";

// Links are absolute, but this phone may know the site by another name.
export const pathOf = (url) => new URL(url).pathname;

/**
 * Returns the newest state that this phone has. A page that was opened with no signal holds an old one.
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
 * Follows the table, and calls `redraw` whenever there may be something new to draw.
 * @param {PadState} inThePage
 */
export function startSync(inThePage, redraw) {
  const known = { ...latest(inThePage), hearTable, resync };
  let closeStream;
  let syncing = false;
  let syncAgain = false;

  function changed() {
    remember("pad", JSON.stringify({ ...known, path: location.pathname }));
    redraw();
  }

  /** @param {NightState} fresh */
  function hearNight(fresh) {
    const { night } = known;
    if (fresh.night_version < night.night_version) return;
    if (fresh.round_id === night.round_id && fresh.status === "playing") {
      if (fresh.bell && !night.bell) ring();
      else if (fresh.started && !night.started) ring(1);
    }
    known.night = fresh;
    showClock(fresh.clock);
  }

  /** @param {TableMessage} fresh */
  function hearTable(fresh) {
    const { table } = known;
    hearNight(fresh);
    const newer = fresh.version >= table.version && fresh.night_version >= table.night_version;
    const same = fresh.number === table.number && fresh.layout === table.layout;
    if (same && newer) known.table = { ...table, ...fresh };
    else if (fresh.version > table.version || fresh.layout > table.layout) resync();
    changed();
  }

  /**
   * Takes in a bell or the clock. New seats need a fetch, and so does a bell that was taken back.
   * @param {NightState} fresh
   */
  function hearSignal(fresh) {
    hearNight(fresh);
    if (fresh.layout !== known.table.layout || (known.table.bell && !fresh.bell)) resync();
    changed();
  }

  /**
   * Takes in the whole state, which may be of a new round or, on a player's own pad, another table.
   * @param {PadState & { go_to?: string }} fresh
   */
  function sitAt(fresh) {
    if (fresh.go_to) return location.assign(fresh.go_to);
    const moved = fresh.key !== known.table.key;
    if (moved || fresh.layout > known.table.layout || fresh.round_id !== known.table.round_id) {
      known.table = fresh;
    }
    if (moved) openStream();
    hearTable(fresh);
  }

  async function resync() {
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
      changed();
      setTimeout(() => {
        // While the stream is down it does the polling.
        if (document.documentElement.dataset.live !== "off") resync();
      }, 2_000);
    }
    syncing = false;
    if (syncAgain) resync();
  }

  function openStream() {
    closeStream?.();
    if (!known.table.stream_url) return;
    const handlers = { table: hearTable, bell: hearSignal, night: hearSignal };
    closeStream = listen(pathOf(known.table.stream_url), handlers, resync);
  }

  showClock(known.night.clock);
  openStream();
  return known;
}
