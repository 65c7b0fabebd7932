// Tells a screen reader of a change. It says nothing of a live region that is itself shown or
// replaced, so each page has one that is always there.
const KEPT_MS = 20000;
const lastOf = new Map();

export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}

/** Announces `text` unless it is what `topic` already was. What a page starts with is no news. */
export function announceChange(topic, text) {
  if (text && lastOf.has(topic) && lastOf.get(topic) !== text) announce(text);
  lastOf.set(topic, text);
}
