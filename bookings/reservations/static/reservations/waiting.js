// Shows an offer, its end, or a payment that has come in, to someone who has left her ticket open.

import { refresh } from "../live/refresh.js";

const EVERY_MS = 20_000;

setInterval(() => {
  const inLine = document.querySelector(
    "[data-status=waiting], [data-status=offered], [data-paying]",
  );
  if (inLine && !document.hidden) refresh();
}, EVERY_MS);
