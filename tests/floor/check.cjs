// Checks every script and stylesheet against the oldest browsers that must run it.

const fs = require("node:fs");
const { posix } = require("node:path");
const { scriptChecker } = require("./scripts.cjs");
const { checkStyles } = require("./styles.cjs");
const { BIG_SCREEN, PHONES } = require("./support.cjs");

const PACKAGES = ["config", "operations", "league", "games", "bookings", "core"];
const TV_PAGES = ["nights/screen.html", "nights/tv.html"];
// This one has to run in the browsers that are too old for all the others.
const CLASSIC = "ui/too-old.js";
// Only a page that is kept for use with no signal loads this, and a TV's pages are not.
const NOT_ON_A_TV = ["offline/keep.js"];

/** Returns the name that Django finds a file by. */
const nameOf = (path) => path.replace(/^.*?\/(static|templates)\//, "");

/** Returns the text of every script, stylesheet and template, by its path. */
function readFiles() {
  const paths = PACKAGES.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
  ).filter((path) => /\.(js|css|html)$/.test(path));
  return new Map(paths.map((path) => [path, fs.readFileSync(path, "utf8")]));
}

/** Returns the names of all that a TV's pages extend, include, link to and import. */
function loadedByTv(files) {
  const texts = new Map([...files].map(([path, text]) => [nameOf(path), text]));
  const names = new Set(TV_PAGES);
  for (const name of names) {
    const named = (pattern) => [...(texts.get(name) ?? "").matchAll(pattern)].map((m) => m[1]);
    const imports = named(/(?:from|import)[ (]*"(\.[^"]+)"/g);
    const slots = named(/{% slot "(\w+)"/g).map((slot) => `/slots/${slot}.html`);
    const found = [
      ...named(/{% (?:extends|include|static) ["']([^"']+)/g),
      ...named(/<c-([\w-]+)/g).map((tag) => `cotton/${tag.replaceAll("-", "_")}.html`),
      ...[...texts.keys()].filter((each) => slots.some((slot) => each.endsWith(slot))),
      ...imports.map((path) => posix.join(posix.dirname(name), path)),
    ];
    for (const each of found) if (!NOT_ON_A_TV.includes(each)) names.add(each);
  }
  return names;
}

/** Returns a line of text for each fault. */
function check(files) {
  const onTv = loadedByTv(files);
  const checkScript = scriptChecker(new Map([...files].filter(([path]) => path.endsWith(".js"))));
  return [...files].flatMap(([path, text]) => {
    if (path.endsWith(".html")) return [];
    const floor = onTv.has(nameOf(path)) ? BIG_SCREEN : PHONES;
    const faults = path.endsWith(".css")
      ? checkStyles(text, floor)
      : checkScript(path, floor, nameOf(path) === CLASSIC);
    return faults.map(
      ({ line, feature, browsers }) =>
        `${path}:${line}: ${feature} is missing from ${browsers?.join(", ") ?? "the floor"}`,
    );
  });
}

if (require.main === module) {
  const faults = check(readFiles());
  console.log(faults.join("\n") || "Every script and stylesheet suits the oldest browsers.");
  process.exitCode = faults.length ? 1 : 0;
}

module.exports = { check, readFiles };
