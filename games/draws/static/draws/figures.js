// The door sells chances and checks people in while the host has this page open, and sends no
// message. Only the figures are fetched again, so each button still draws for the prize beside it.

import { refresh } from "../live/refresh.js";

const EVERY_MS = 5000;

function lookAgain() {
  if (!document.hidden && document.querySelector("[data-part]")) refresh();
}

setInterval(lookAgain, EVERY_MS);
document.addEventListener("visibilitychange", lookAgain);
