// A table's page before the night: it becomes the pad as soon as there is a round.

import { fetchWithin } from "../live/request.js";
import { listen } from "../live/stream.js";
import { followBellTest } from "./bell.js";

async function poll() {
  const options = { headers: { Accept: "application/json" }, cache: "no-store" };
  const state = await fetchWithin(8000, location.href, options)
    .then((response) => response.json())
    .catch(() => null);
  if (state?.pad) location.reload();
  return state !== null;
}

const handlers = {
  table: () => location.reload(),
  night: (night) => followBellTest(night.bell_test),
};
listen(document.querySelector("[data-stream]").dataset.stream, handlers, poll);
