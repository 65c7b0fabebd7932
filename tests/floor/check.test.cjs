// Plants faults in a copy of the real files, to show that the check finds them.

const assert = require("node:assert");
const { test } = require("node:test");
const { check, readFiles } = require("./check.cjs");

const NIGHTS = "games/nights/static/nights";
// The file, what is added to it, and the fault that this must cause, if any.
const PLANTS = [
  ["pad/model.js", "export const end = (list) => list.at(-1);", ".at "],
  ["pad/model.js", "AbortSignal.timeout(1);", "AbortSignal.timeout"],
  ["pad/model.js", "document.body.replaceChildren();", "replaceChildren"],
  ["pad/model.js", "structuredClone(1);", "structuredClone"],
  ["pad/model.js", "Object.hasOwn({}, 1);", "hasOwn"],
  ["pad/model.js", "window.a ??= 1;", "assignment"],
  ["pad/model.js", 'addEventListener("a", alert, { signal: 1 });', "signal"],
  ["pad/model.js", "window.a?.b;", null],
  ["pad/model.js", "navigator.wakeLock?.request();", null],
  ["pad/speak.js", "await 1;", "syntax"],
  // No page names these two. The big screen reaches them through its imports.
  ["words.js", "window.a?.b;", "syntax"],
  ["clock.js", "[].flat();", "flat"],
  ["pad.css", "a:has(b) { top: 0 }", "selectors.has"],
  ["pad.css", "a { & b { top: 0 } }", "nesting"],
  ["pad.css", "a { display: flex; gap: 1px }", "flex_context"],
  ["pad.css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  ["pad.css", "a { aspect-ratio: 1 }", "aspect-ratio"],
  ["pad.css", "a { height: 1dvh }", "dynamic"],
  ["pad.css", "a { height: 1vh; height: 1dvh }", null],
  ["pad.css", "a { top: min(1px, 1vw) }", null],
  ["screen.css", "a { top: min(1px, 1vw) }", "types.min"],
  ["screen.css", "a { top: 0; top: min(var(--s1), 1vw) }", "types.min"],
  ["screen.css", "a { display: grid; gap: 1px }", "grid_context"],
];

const files = readFiles();
const places = PLANTS.map(([name, code]) => {
  const path = `${NIGHTS}/${name}`;
  files.set(path, `${files.get(path)}\n${code}`);
  return `${path}:${files.get(path).split("\n").length}:`;
});
const faults = check(files);

PLANTS.forEach(([name, code, fault], at) => {
  test(`${code} in ${name} ${fault ? "fails" : "passes"}`, () => {
    const found = faults.filter((each) => each.startsWith(places[at])).join();
    assert.ok(fault ? found.includes(fault) : !found, found);
  });
});
