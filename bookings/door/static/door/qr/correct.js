// Corrects the misread bytes of one block of a QR code, which is a Reed-Solomon code over GF(256).

const POWERS = new Uint8Array(255);
const LOGS = new Uint8Array(256);
for (let log = 0, value = 1; log < 255; log++) {
  POWERS[log] = value;
  LOGS[value] = log;
  value = (value << 1) ^ (value & 0x80 ? 0x11d : 0);
}

const times = (a, b) => (a && b ? POWERS[(LOGS[a] + LOGS[b]) % 255] : 0);
const inverse = (a) => POWERS[(255 - LOGS[a]) % 255];

/** A polynomial is an array of coefficients, starting with the constant. */
const valueAt = (polynomial, x) => polynomial.reduceRight((sum, each) => times(sum, x) ^ each, 0);

/** Returns the coefficient of x^degree in the product of two polynomials. */
const productTerm = (a, b, degree) =>
  a.reduce((sum, each, at) => sum ^ times(each, b[degree - at] ?? 0), 0);

function syndromesOf(block, checkBytes) {
  const polynomial = [...block].reverse();
  return Array.from({ length: checkBytes }, (_, log) => valueAt(polynomial, POWERS[log]));
}

/** Returns the polynomial whose roots say where the errors are, by Berlekamp and Massey's method. */
function errorLocator(syndromes) {
  let [locator, earlier, errors] = [[1], [1], 0];
  for (let step = 0; step < syndromes.length; step++) {
    earlier = [0, ...earlier];
    const miss = productTerm(locator, syndromes, step);
    if (!miss) continue;
    const length = Math.max(locator.length, earlier.length);
    const next = Array.from(
      { length },
      (_, at) => (locator[at] ?? 0) ^ times(miss, earlier[at] ?? 0),
    );
    if (2 * errors <= step) {
      earlier = locator.map((each) => times(each, inverse(miss)));
      errors = step + 1 - errors;
    }
    locator = next;
  }
  return locator.slice(0, errors + 1);
}

/** Returns a block's data without its check bytes, or null if it has too many errors. */
export function correct(block, checkBytes) {
  const syndromes = syndromesOf(block, checkBytes);
  const locator = errorLocator(syndromes);
  if (2 * (locator.length - 1) > checkBytes) return null;
  // Forney's formula gives the size of each error.
  const evaluator = syndromes.map((_, degree) => productTerm(locator, syndromes, degree));
  const derivative = locator.slice(1).map((each, at) => (at % 2 ? 0 : each));
  const fixed = block.map((byte, at) => {
    const place = POWERS[block.length - 1 - at];
    const root = inverse(place);
    if (valueAt(locator, root)) return byte;
    return byte ^ times(times(place, valueAt(evaluator, root)), inverse(valueAt(derivative, root)));
  });
  return syndromesOf(fixed, checkBytes).some(Boolean) ? null : fixed.slice(0, -checkBytes);
}
