// Finds the big squares in three corners of a QR code.

const MOST_CANDIDATES = 8;
const RATIO = [1, 1, 3, 1, 1]; // Of dark and light, on any line through such a square's center.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function fitsRatio(runs) {
  const unit = sum(runs) / 7;
  return runs.every((run, at) => Math.abs(run - RATIO[at] * unit) < unit * (at === 2 ? 1 : 0.7));
}

/** Measures a big square along one line through a point. Returns its center's offset and width. */
function measure(picture, x, y, dx, dy, longest) {
  const [before, after] = [-1, 1].map((way) => {
    const runs = [0, 0, 0];
    for (let run = 0, step = way > 0 ? 1 : 0; run < 3; run++) {
      const color = run === 1 ? 0 : 1;
      while (step < longest && picture.tone(x + way * step * dx, y + way * step * dy) === color) {
        runs[run]++;
        step++;
      }
    }
    return runs;
  });
  const runs = [before[2], before[1], before[0] + after[0], after[1], after[2]];
  return fitsRatio(runs) ? { offset: (after[0] - before[0] + 1) / 2, width: sum(runs) } : null;
}

/** Checks a match in one row against its column, and adds it to the square that it belongs to. */
function noteMatch(picture, found, x, y, width) {
  const down = measure(picture, x, y, 0, 1, 2 * width);
  const across = down && measure(picture, x, y + down.offset, 1, 0, 2 * width);
  if (!across) return;
  const seen = { x: x + across.offset, y: y + down.offset, width: (down.width + across.width) / 2 };
  const same = found.find((each) => distance(each, seen) < each.width / 4);
  if (!same) {
    found.push({ ...seen, matches: 1 });
    return;
  }
  same.matches++;
  for (const name of ["x", "y", "width"]) same[name] += (seen[name] - same[name]) / same.matches;
}

function candidates(picture) {
  const found = [];
  for (let y = 0; y < picture.height; y += 2) {
    const runs = [0, 0, 0, 0, 0];
    for (let x = 0, color = 0; x <= picture.width; x++) {
      if (picture.tone(x, y) !== color) {
        if (color && fitsRatio(runs)) {
          noteMatch(picture, found, x - runs[4] - runs[3] - Math.ceil(runs[2] / 2), y, sum(runs));
        }
        color = 1 - color;
        runs.shift();
        runs.push(0);
      }
      runs[4]++;
    }
  }
  return found.sort((a, b) => b.matches - a.matches).slice(0, MOST_CANDIDATES);
}

/** Returns how far three squares are from being alike, at the corners of an even right angle. */
function oddness([corner, right, below]) {
  const [a, b] = [distance(corner, right), distance(corner, below)];
  const widths = [corner, right, below].map((each) => each.width);
  const angle = Math.abs(distance(right, below) / Math.hypot(a, b) - 1);
  return Math.abs(a - b) / (a + b) + 2 * angle + Math.max(...widths) / Math.min(...widths) - 1;
}

/** Returns each likely set of top left, top right and bottom left corners, the likeliest first. */
export function findCorners(picture) {
  const found = candidates(picture);
  const isClockwise = ([a, b, c]) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  const sets = found.flatMap((a) => found.flatMap((b) => found.map((c) => [a, b, c])));
  return sets
    .filter((each) => isClockwise(each) && oddness(each) < 1)
    .sort((a, b) => oddness(a) - oddness(b));
}
