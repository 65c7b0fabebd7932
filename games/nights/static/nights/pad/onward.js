// Takes the pad of a night's only table on to the next round, or back to the last one.

import { newId } from "../queue.js";
import { steady } from "../steady.js";
import { fill } from "../words.js";
import { byId, write } from "./draw.js";

const WAIT_SECONDS = 8;

let awaited; // The round whose result this phone has just given.
let secondsLeft = 0;
let ticking;
let drawnIn;

/** Notes that this phone has given a round's result, so that it goes on once that has counted. */
export function goOnSoon(roundId) {
  awaited = roundId;
}

function stopCounting() {
  clearInterval(ticking);
  ticking = undefined;
  awaited = undefined;
}

/**
 * Returns the tap that goes on or back. It says what the pad showed, so it is harmless if it is late.
 * @param {"next" | "back"} way
 * @param {PadState} table
 */
export function stepTap(way, { key, round, round_id, version }) {
  stopCounting();
  const path = byId("go-on").dataset[way].replace("KEY", key);
  return { path, body: { id: newId(), round, round_id, version }, step: way };
}

/**
 * Draws the button that goes on, and counts down to pressing it.
 * @param {Model} model
 */
export function drawOnward(model, redraw) {
  const { table, canGoOn, isGoingOn, settled, hasClock } = model;
  const button = byId("go-on");
  // It takes the place of Confirm, and its own place is taken by the starting bell.
  if (button.hidden === canGoOn || drawnIn !== table.round_id) {
    if (drawnIn && table.pad.onward) steady(document.querySelector(".pad-prompt"));
    if (drawnIn !== table.round_id) stopCounting();
    drawnIn = table.round_id;
  }
  button.hidden = !canGoOn;
  button.disabled = isGoingOn;
  write(button, table.pad.onward?.button ?? "");
  // A break or a countdown is the host's word on when to go on. An open menu means "wait".
  const mustWait = !canGoOn || hasClock || document.querySelector("dialog[open]");
  if (mustWait && (ticking || settled)) stopCounting();
  else if (!mustWait && !ticking && awaited === table.round_id) {
    secondsLeft = WAIT_SECONDS;
    ticking = setInterval(() => {
      secondsLeft -= 1;
      redraw();
      if (ticking && secondsLeft <= 0) button.click();
    }, 1000);
  }
  byId("soon").hidden = !ticking;
  if (ticking) write(byId("soon"), fill(table.pad.onward.soon, { seconds: secondsLeft }));
}
