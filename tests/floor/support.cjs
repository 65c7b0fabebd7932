// The oldest browsers that we support, and what MDN's compatibility data says of them.

const data = require("@mdn/browser-compat-data");

const PHONES = { chrome: 80, chrome_android: 80, safari: 14, safari_ios: 14 };
const BIG_SCREEN = { ...PHONES, chrome: 63 };

/** Returns MDN's entry at a dotted path, such as "api.Element.replaceChildren". */
const entryAt = (path) => path.split(".").reduce((entry, key) => entry?.[key], data);

/** Returns the browsers of `floor` that lack a feature. One that MDN does not list is not missed. */
function lacking(path, floor, prefix) {
  const support = entryAt(path)?.__compat?.support;
  if (!support) return [];
  const serves = (version) => (range) =>
    !range.flags &&
    !range.alternative_name &&
    (!range.prefix || range.prefix === prefix) &&
    Number.parseFloat(String(range.version_added).replace("≤", "")) <= version &&
    !(Number.parseFloat(range.version_removed) <= version);
  return Object.entries(floor)
    .filter(([browser, version]) => ![support[browser]].flat().some(serves(version)))
    .map(([browser, version]) => `${browser} ${version}`);
}

/** Returns whether the line above `line`, which counts from 1, gives a reason to pass the floor. */
const isMarked = (text, line) => /past-floor: \w/.test(text.split("\n")[line - 2] ?? "");

module.exports = { BIG_SCREEN, PHONES, data, entryAt, isMarked, lacking };
