// Money comes into a pot with no live message, and a winner's moment ends with none. So the big
// screen fetches itself now and then while it shows either.

import { refresh } from "../live/refresh.js";

const EVERY_MS = 5000;

setInterval(() => {
  if (document.querySelector(".screen-draws")) refresh();
}, EVERY_MS);
