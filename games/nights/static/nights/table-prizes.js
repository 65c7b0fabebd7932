// Keeps a table's page of results up to date, as prizes are counted and ties are settled.

import { refresh, refreshOnce } from "../live/refresh.js";
import { listen } from "../live/stream.js";

listen(document.querySelector("[data-stream]").dataset.stream, { night: refresh }, refreshOnce);
