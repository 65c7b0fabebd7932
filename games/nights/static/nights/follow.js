// Keeps a ticket, the console or the big screen in step with the night.

import { refresh } from "../live/refresh.js";
import { listen } from "../live/stream.js";
import { ring } from "./bell.js";

const latest = new Map();

/** Writes a table's score into its tile. False if more than the score has changed. */
function showScore(table) {
  const tile = document.querySelector(`[data-table="${table.number}"]`);
  if (tile?.dataset.stage !== `${table.round_id} ${table.phase} ${table.winner ?? 0}`) return false;
  const scores = [...tile.querySelectorAll("[data-score]")];
  const changed = scores.some((score, team) => score.textContent !== String(table.score[team]));
  if (table.way === "result" || table.version <= Number(tile.dataset.version)) return false;
  scores.forEach((score, team) => {
    score.textContent = table.score[team];
  });
  return changed;
}

// A page that was being fetched while a tap came in may be older than that tap.
document.addEventListener("refreshed", () => latest.forEach(showScore));

listen(
  document.querySelector("[data-stream]").dataset.stream,
  {
    table(table) {
      latest.set(table.number, table);
      if (!showScore(table)) refresh();
    },
    bell() {
      ring();
      document.querySelector("[data-bell]")?.removeAttribute("hidden");
      // A ticket has nothing more to learn, which spares the server a whole room's requests.
      if (document.querySelector("[data-table]")) refresh();
    },
    night: refresh,
  },
  refresh,
);
