// What a screen reader hears of the pad: the bell, each new score, and what to do next.
import { announceChange } from "../../ui/announce.js";
import { byId } from "./draw.js";

/** @param {Model} model */
export function speak({ table, stage, bell, score }, offline) {
  const scores = table.pad.teams.map(({ label }, at) => `${label} ${score[at]}`);
  announceChange("round", `${byId("round-name").textContent}, ${byId("table-name").textContent}`);
  announceChange("bell", bell ? byId("bell").textContent : "");
  announceChange("score", scores.join(", "));
  announceChange("headline", stage.headline);
  announceChange("detail", stage.detail);
  announceChange("signal", offline ? byId("sending").dataset.offline : "");
}
