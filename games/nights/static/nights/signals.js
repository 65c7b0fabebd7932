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

/** Takes in a `night` or `bell` event. */
export function hearNight(fresh) {
  const { round, started } = signals().dataset;
  if (fresh.round_id === round && fresh.status === "playing") {
    if (fresh.bell && signals().querySelector("[data-bell]").hidden) ring();
    else if (fresh.started && started === "no") ring(1);
  }
  followBellTest(fresh.bell_test);
  night = fresh;
  show();
}

function pageChanged() {
  const { copyOfOld, live } = document.documentElement.dataset;
  const isNewer = night && live === "on" && night.night_version > Number(signals().dataset.version);
  if (isNewer) return show();
  showClock(
    copyOfOld === undefined ? { ...signals().querySelector("[data-clock]").dataset } : null,
  );
  speak();
}

followBellTest({ count: Number(signals().dataset.bellTests) });
document.addEventListener("refreshed", pageChanged);
pageChanged();
