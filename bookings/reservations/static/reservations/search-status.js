// Says what a search at the door still lacks, so that an empty list is not read as "not booked".

import { announce } from "../ui/announce.js";

const MOST_URGENT_FIRST = ["noList", "searching", "noWalkIns"];

const status = document.getElementById("search-status");
const holding = new Set();

/** Notes whether one of the conditions holds, and shows the most urgent that does. */
export function noteSearch(condition, holds) {
  if (holds) holding.add(condition);
  else holding.delete(condition);
  const shown = MOST_URGENT_FIRST.find((each) => holding.has(each));
  const words = shown ? status.dataset[shown] : "";
  if (words === status.textContent) return;
  const isTrouble = Boolean(shown) && shown !== "searching";
  status.textContent = words;
  status.className = isTrouble ? "notice" : "soft";
  if (isTrouble) announce(words);
}
