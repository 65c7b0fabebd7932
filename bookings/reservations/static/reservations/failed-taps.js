// Lists the taps at the door that did not count. Each stays until it is put right or dismissed.

import { setChildren } from "../ui/children.js";

const notice = document.getElementById("door-error");
const KEY = `headtable.failed-taps ${location.pathname}`;

/** The words for each failed tap, by its button. A walk-in reloads the page, so they are stored. */
const failed = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));

const keyOf = (button) => `${button.name} ${button.value.split(":")[0]}`;

function show() {
  sessionStorage.setItem(KEY, JSON.stringify([...failed]));
  const lines = [...failed.values()].map(({ words }) =>
    Object.assign(document.createElement("li"), { textContent: words }),
  );
  setChildren(notice.querySelector("ul"), lines);
  notice.hidden = !failed.size;
}

export function noteLost(button) {
  const step = button.textContent.replace(/\s+/g, " ").trim();
  const words = notice.dataset.lost.replace("{step}", () => step);
  failed.set(keyOf(button), { words, isLost: true });
  show();
}

/** Notes what the server said to a tap: why it was refused, or nothing if it counted. */
export function noteAnswer(button, refusal) {
  if (refusal) failed.set(keyOf(button), { words: refusal });
  else if (!failed.delete(keyOf(button))) return;
  show();
}

/** Only its answer may have been lost, or another phone may have taken the step since. */
export function forgetThoseDone(oldButtons, newButtons) {
  const remaining = new Set(newButtons.map(keyOf));
  const done = oldButtons
    .map(keyOf)
    .filter((key) => failed.get(key)?.isLost && !remaining.has(key));
  for (const key of done) failed.delete(key);
  if (done.length) show();
}

notice.querySelector("button").addEventListener("click", () => {
  failed.clear();
  show();
});
show();
