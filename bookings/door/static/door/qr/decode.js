// Turns a QR code's grid of squares into its text. It reads what the site draws: one run of bytes,
// in versions 1 to 10, which hold a link of over 200 letters.

import { correct } from "./correct.js";

export const LAST_VERSION = 10;
export const sizeOf = (version) => 17 + 4 * version;

// By version, for each level of correction in the order of its code: M, L, H, Q.
const BLOCKS = [
  [1, 1, 1, 2, 2, 4, 4, 4, 5, 5],
  [1, 1, 1, 1, 1, 2, 2, 2, 2, 4],
  [1, 1, 2, 4, 4, 4, 5, 6, 8, 8],
  [1, 1, 2, 2, 4, 4, 6, 6, 8, 8],
];
const CHECK_BYTES = [
  [10, 16, 26, 18, 24, 16, 18, 22, 22, 26],
  [7, 10, 15, 20, 26, 18, 20, 24, 30, 18],
  [17, 28, 22, 16, 22, 28, 26, 26, 24, 28],
  [13, 22, 18, 26, 18, 24, 18, 22, 20, 24],
];
const MASKS = [
  (x, y) => (x + y) % 2,
  (_x, y) => y % 2,
  (x) => x % 3,
  (x, y) => (x + y) % 3,
  (x, y) => (Math.floor(x / 3) + Math.floor(y / 2)) % 2,
  (x, y) => ((x * y) % 2) + ((x * y) % 3),
  (x, y) => (((x * y) % 2) + ((x * y) % 3)) % 2,
  (x, y) => (((x + y) % 2) + ((x * y) % 3)) % 2,
];
const BYTE_MODE = 4;
const MOST_FORMAT_ERRORS = 3;

/** Returns the 15 bits that stand for a level and a mask, the lowest first. */
function formatBits(format) {
  let rest = format;
  for (let step = 0; step < 10; step++) rest = (rest << 1) ^ (rest & 0x200 ? 0x537 : 0);
  const bits = ((format << 10) | rest) ^ 0x5412;
  return Array.from({ length: 15 }, (_, at) => (bits >> at) & 1);
}
const FORMATS = Array.from({ length: 32 }, (_, format) => formatBits(format));

/** Returns the format that is nearest to either of the code's two copies, or -1. */
function readFormat(isDark, size) {
  const beside = [0, 1, 2, 3, 4, 5, 7, 8];
  const copies = [
    (at) => (at < 8 ? isDark(8, beside[at]) : isDark(beside[14 - at], 8)),
    (at) => (at < 8 ? isDark(size - 1 - at, 8) : isDark(8, size - 15 + at)),
  ];
  const errors = FORMATS.map((bits) =>
    Math.min(...copies.map((copy) => bits.filter((bit, at) => bit !== copy(at)).length)),
  );
  const fewest = Math.min(...errors);
  return fewest <= MOST_FORMAT_ERRORS ? errors.indexOf(fewest) : -1;
}

/** Returns whether a square is part of the code's fixed patterns, and so holds no data. */
function isFixed(x, y, version) {
  const size = sizeOf(version);
  const [low, high] = [Math.min(x, y), Math.max(x, y)];
  if (x === 6 || y === 6 || (low < 9 && (high < 9 || high >= size - 8))) return true;
  if (version >= 7 && low < 6 && high >= size - 11) return true;
  const last = size - 7;
  const centers = version >= 7 ? [6, (6 + last) / 2, last] : version > 1 ? [6, last] : [];
  const [a, b] = [low, high].map((at) => centers.find((each) => Math.abs(each - at) <= 2));
  return Boolean(a && b) && !(a === 6 && (b === 6 || b === last));
}

/** Reads the data's squares, which run up and down in pairs of columns, from the right. */
function readBytes(isDark, version, mask) {
  const [size, bits] = [sizeOf(version), []];
  for (let right = size - 1, isUp = true; right > 0; right -= right === 8 ? 3 : 2, isUp = !isUp) {
    for (let step = 0; step < 2 * size; step++) {
      const [x, y] = [right - (step % 2), isUp ? size - 1 - (step >> 1) : step >> 1];
      if (!isFixed(x, y, version)) bits.push(isDark(x, y) ^ (mask(x, y) ? 0 : 1));
    }
  }
  return Array.from({ length: bits.length >> 3 }, (_, at) =>
    bits.slice(8 * at, 8 * at + 8).reduce((byte, bit) => (byte << 1) | bit),
  );
}

/** Deals the bytes out to their blocks. The last blocks may hold one more byte of data. */
function dealBlocks(bytes, count, checkBytes) {
  const blocks = Array.from({ length: count }, () => []);
  const even = (Math.floor(bytes.length / count) - checkBytes) * count;
  const longer = bytes.length % count;
  bytes.forEach((byte, at) => {
    if (at < even) blocks[at % count].push(byte);
    else if (at < even + longer) blocks[count - longer + at - even].push(byte);
    else blocks[(at - longer) % count].push(byte);
  });
  return blocks;
}

function textOf(data, version) {
  if (data[0] >> 4 !== BYTE_MODE) return "";
  // The mode takes half a byte, so all that follows it is shifted.
  const bytes = data.map((byte, at) => ((byte << 4) | (data[at + 1] >> 4)) & 0xff);
  const length = version < 10 ? bytes.shift() : 256 * bytes.shift() + bytes.shift();
  return new TextDecoder().decode(Uint8Array.from(bytes.slice(0, length)));
}

/** Returns the text of a grid whose `isDark(x, y)` gives 1 or 0, or "" if it cannot be read. */
export function decode(isDark, version) {
  const format = readFormat(isDark, sizeOf(version));
  if (format < 0) return "";
  const [count, checkBytes] = [BLOCKS, CHECK_BYTES].map((each) => each[format >> 3][version - 1]);
  const bytes = readBytes(isDark, version, MASKS[format & 7]);
  const blocks = dealBlocks(bytes, count, checkBytes).map((each) => correct(each, checkBytes));
  return blocks.includes(null) ? "" : textOf(blocks.flat(), version);
}
