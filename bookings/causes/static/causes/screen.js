// Money comes in with no live message, so a benefit's big screen fetches itself now and then.
// Each fetch also gives the next few sponsors their turn.

import { refresh } from "../live/refresh.js";

const EVERY_MS = 15000;

setInterval(refresh, EVERY_MS);
