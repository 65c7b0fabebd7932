// Reads a QR code from a picture, for browsers that have no reader of their own, such as an iPhone's.

import { distance, findCorners } from "./corners.js";
import { decode, LAST_VERSION, sizeOf } from "./decode.js";

const MOST_TRIES = 3;
const SEARCH_SQUARES = 7; // How far a tilt may move the fourth mark from where it would be.

/** Makes each pixel dark or light against its surroundings, so that uneven light does no harm. */
function twoTone({ data, width, height }) {
  const gray = (at) => data[4 * at] + 2 * data[4 * at + 1] + data[4 * at + 2];
  const line = width + 1;
  const sums = new Uint32Array(line * (height + 1)); // Of all that is above and to the left.
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = 0; x < width; x++) {
      row += gray(y * width + x);
      sums[(y + 1) * line + x + 1] = sums[y * line + x + 1] + row;
    }
  }
  const dark = new Uint8Array(width * height);
  const reach = Math.min(width, height) >> 3;
  for (let y = 0; y < height; y++) {
    const top = Math.max(y - reach, 0);
    const bottom = Math.min(y + reach, height);
    for (let x = 0; x < width; x++) {
      const left = Math.max(x - reach, 0);
      const right = Math.min(x + reach, width);
      const upper = sums[top * line + right] - sums[top * line + left];
      const around = sums[bottom * line + right] - sums[bottom * line + left] - upper;
      const mean = around / ((bottom - top) * (right - left));
      dark[y * width + x] = gray(y * width + x) < 0.96 * mean ? 1 : 0;
    }
  }
  const isInside = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
  const pixel = (x, y) => (isInside(x, y) ? dark[y * width + x] : 0);
  return { width, height, tone: (x, y) => pixel(Math.round(x), Math.round(y)) };
}

/** Returns the versions that the corners' distance may mean, the likeliest first. */
function likelyVersions([corner, right, below]) {
  // The corners were measured along the picture's rows, which cross a turned square at a slant.
  const [dx, dy] = [Math.abs(right.x - corner.x), Math.abs(right.y - corner.y)];
  const slant = Math.max(dx, dy) / Math.hypot(dx, dy);
  const square = (slant * (corner.width + right.width + below.width)) / 21;
  const size = (distance(corner, right) + distance(corner, below)) / (2 * square) + 7;
  const miss = (version) => Math.abs(sizeOf(version) - size);
  const versions = Array.from({ length: LAST_VERSION }, (_, at) => at + 1);
  return versions.sort((a, b) => miss(a) - miss(b)).slice(0, MOST_TRIES);
}

/** Returns where the small mark near the fourth corner may be, the likeliest first. */
function fourthMarks(picture, [corner, right, below], size) {
  const offset = (from, across, down) => ({
    x: from.x + (across * (right.x - corner.x) + down * (below.x - corner.x)) / (size - 7),
    y: from.y + (across * (right.y - corner.y) + down * (below.y - corner.y)) / (size - 7),
  });
  const untilted = offset(corner, size - 10, size - 10);
  const likeness = (center) => {
    let alike = 0;
    for (let at = 0; at < 25; at++) {
      const [across, down] = [(at % 5) - 2, Math.floor(at / 5) - 2];
      const { x, y } = offset(center, across, down);
      if (picture.tone(x, y) === (Math.max(Math.abs(across), Math.abs(down)) === 1 ? 0 : 1))
        alike++;
    }
    return alike;
  };
  let spots = [];
  for (let across = -SEARCH_SQUARES; across <= SEARCH_SQUARES; across += 0.25) {
    for (let down = -SEARCH_SQUARES; down <= SEARCH_SQUARES; down += 0.25) {
      const spot = offset(untilted, across, down);
      const alike = picture.tone(spot.x, spot.y) && likeness(spot);
      if (alike > 20) spots.push({ ...spot, alike });
    }
  }
  spots.sort((a, b) => b.alike - a.alike);
  const marks = [];
  while (spots.length && marks.length < MOST_TRIES) {
    const [best] = spots;
    const isNear = (each) => distance(each, best) < corner.width / 5;
    const same = spots.filter((each) => isNear(each) && each.alike >= best.alike - 1);
    const mean = (name) => same.reduce((sum, each) => sum + each[name], 0) / same.length;
    marks.push({ x: mean("x"), y: mean("y") });
    spots = spots.filter((each) => !isNear(each));
  }
  return [...marks, untilted];
}

/** Returns a function from a square of the code to its place in the picture, in perspective. */
function perspective([corner, right, below], mark, size) {
  // A place is a weighted mean of the three corners. The weights are those of a flat view, each
  // multiplied by a factor that puts the fourth mark where it was seen.
  const area = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const flat = (x, y) => [size - 1 - x - y, x - 3, y - 3];
  const seen = [area(mark, right, below), area(corner, mark, below), area(corner, right, mark)];
  const factors = flat(size - 7, size - 7).map((weight, at) => seen[at] / weight);
  return (x, y) => {
    const [a, b, c] = flat(x, y).map((weight, at) => weight * factors[at]);
    const mean = (name) => (a * corner[name] + b * right[name] + c * below[name]) / (a + b + c);
    return [mean("x"), mean("y")];
  };
}

/** Returns the text of the QR code in an `ImageData`, or "" if it has none that can be read. */
export function readCode(image) {
  const picture = twoTone(image);
  for (const corners of findCorners(picture).slice(0, MOST_TRIES)) {
    for (const version of likelyVersions(corners)) {
      for (const mark of fourthMarks(picture, corners, sizeOf(version))) {
        const placeOf = perspective(corners, mark, sizeOf(version));
        const text = decode((x, y) => picture.tone(...placeOf(x, y)), version);
        if (text) return text;
      }
    }
  }
  return "";
}
