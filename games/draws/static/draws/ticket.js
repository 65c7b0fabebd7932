// Draws a winner's eye to her ticket. The ticket's own stream has it fetched when she wins.

import { refresh } from "../live/refresh.js";
import { announce } from "../ui/announce.js";

const WITH_NO_STREAM_MS = 20000;

const part = () => document.querySelector("[data-part=draws]");
const wins = () => part().dataset.won.split(" ").filter(Boolean);
let known = wins();

document.addEventListener("refreshed", () => {
  if (wins().some((each) => !known.includes(each))) {
    scrollTo(0, 0);
    announce(part().innerText);
    // A browser lets a page buzz only once it has been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  }
  known = wins();
});

// Paying at the door sends no message, so her chances are looked up when she next looks at them.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.querySelector("[data-unpaid]")) refresh();
});

// A supporter has no seat, and so no stream.
setInterval(() => {
  const hasAStream = document.querySelector("[data-stream]")?.dataset.stream;
  if (!hasAStream && !document.hidden && document.querySelector("[data-to-be-drawn]")) refresh();
}, WITH_NO_STREAM_MS);
