// Shows an offer to someone who has left her waitlist page open, and its end.

import { refresh } from "../live/refresh.js";

const EVERY_MS = 20_000;

setInterval(() => {
  const inLine = document.querySelector("[data-status=waiting], [data-status=offered]");
  if (inLine && !document.hidden) refresh();
}, EVERY_MS);
