// Shows and sounds the bell and the clock on a ticket, the console or the big screen.

import { announceChange } from "../ui/announce.js";
import { followBellTest, ring } from "./bell.js";
import { showClock } from "./clock.js";

export const signals = () => document.querySelector("[data-part=signals]");
const words = (part) => (part ? part.innerText.replace(/\s+/g, " ").trim() : "");

/** The stream's last word on the night. It outranks a page that was being fetched meanwhile. */
let night = null;

/** Tells a screen reader what has changed. */
export function speak() {
  announceChange("bell", words(signals().querySelector("[data-bell]:not([hidden])")));
  const spoken = Array.from(document.querySelectorAll("[data-spoken]"));
  announceChange("news", spoken.map(words).join(" "));
}

function show() {
  signals().querySelector("[data-bell]").hidden = !(night.bell && night.status === "playing");
  signals().dataset.started = night.started ? "yes" : "no";
  signals().dataset.round = night.round_id || "";
  showClock(night.clock);
  speak();
}

/** Returns as much of the night as the page's own markup says. */
function nightInThePage() {
  const { round, status, started } = signals().dataset;
  const bell = !signals().querySelector("[data-bell]").hidden;
  return { round_id: round, status, started: started === "yes", bell };
}

let sounded = nightInThePage();

/** Rings for a bell that is news, whether the stream brought it or a fetch of the page. */
function sound(fresh) {
  if (fresh.round_id === sounded.round_id && fresh.status === "playing") {
    if (fresh.bell && !sounded.bell) ring();
    else if (fresh.started && !sounded.started) ring(1);
  }
  sounded = fresh;
}

/** Takes in a `night` or `bell` event. */
export function hearNight(fresh) {
  sound(fresh);
  followBellTest(fresh.bell_test);
  night = fresh;
  show();
}

function pageChanged() {
  const { copyOfOld, live } = document.documentElement.dataset;
  const isNewer = night && live === "on" && night.night_version > Number(signals().dataset.version);
  if (isNewer) return show();
  sound(nightInThePage());
  followBellTest(JSON.parse(signals().dataset.bellTest));
  showClock(
    copyOfOld === undefined ? { ...signals().querySelector("[data-clock]").dataset } : null,
  );
  speak();
}

document.addEventListener("refreshed", pageChanged);
pageChanged();
