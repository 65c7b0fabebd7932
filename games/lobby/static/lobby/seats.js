// Keeps the list of seats, or one player's seat, in step with the night.

import { refresh, refreshOnce } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { narrow } from "../ui/find.js";

const POLL_MS = 10_000;
const shown = () => document.querySelector("[data-layout]").dataset;
let timer;

/** Only a new layout moves anyone. A room's phones then fetch one after another, not at once. */
function hearNight(night) {
  if (String(night.layout) === shown().layout) return;
  clearTimeout(timer);
  timer = setTimeout(refresh, Math.random() * Number(shown().spread));
}

/** With no stream, a seat can wait longer than a score would. */
async function poll() {
  const worked = await refreshOnce();
  if (worked) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  return worked;
}

if (document.querySelector("[data-find]")) document.addEventListener("refreshed", narrow);
const handlers = { night: hearNight, bell: hearNight };
listen(document.querySelector("[data-stream]").dataset.stream, handlers, poll);
