// A table's page before the night: it becomes the pad as soon as there is a round.

import { listen } from "../live/stream.js";

async function look() {
  const headers = { Accept: "application/json" };
  const state = await fetch(location.href, { headers, cache: "no-store" })
    .then((response) => response.json())
    .catch(() => ({}));
  if (state.pad) location.reload();
}

listen(document.querySelector("[data-stream]").dataset.stream, { night: look, bell: look }, look);
