// Shrinks a name on the big screen that is too long for its place, before any of it is cut off.

const SMALLEST = 0.7;
const NAMES = ".tile-team .grow span, [data-fit]";

/** Returns the share of a name that fits. Even a fraction of a pixel too much costs it letters. */
function shareThatFits(name) {
  const text = document.createRange();
  text.selectNodeContents(name);
  const needed = text.getBoundingClientRect().width;
  return needed ? name.getBoundingClientRect().width / needed : 1;
}

export function fitNames() {
  const names = Array.from(document.querySelectorAll(NAMES));
  for (const name of names) name.style.fontSize = "";
  // All are measured before any is changed, so that a slow TV lays the page out only once more.
  const shares = names.map(shareThatFits);
  names.forEach((name, at) => {
    if (shares[at] < 1) name.style.fontSize = `${Math.max(shares[at] - 0.03, SMALLEST)}em`;
  });
}
