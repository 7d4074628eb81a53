// Correctly rounded quotients by BigInt, which share nothing with Argand.

const formats = {
  f64: { precision: 53, lowestBit: -1074, maxExponent: 1023 },
  f32: { precision: 24, lowestBit: -149, maxExponent: 127 },
};

/** A finite number, times 2^1074. */
function scaled(x) {
  const bits = new BigUint64Array(Float64Array.of(x).buffer)[0];
  const [exponent, fraction] = [(bits >> 52n) & 0x7ffn, BigInt.asUintN(52, bits)];
  const magnitude = exponent ? (fraction + 2n ** 52n) << (exponent - 1n) : fraction;
  return x < 0 ? -magnitude : magnitude;
}

/** The value of the format nearest n / d, for a positive d. */
function rounded(n, d, format) {
  if (n < 0n) return -rounded(-n, d, format);
  const { precision, lowestBit, maxExponent } = formats[format];
  const inUnitsOf = (power) => (power < 0 ? [n << BigInt(-power), d] : [n, d << BigInt(power)]);
  let exponent = n.toString(2).length - d.toString(2).length;
  if (inUnitsOf(exponent)[0] < inUnitsOf(exponent)[1]) exponent--;
  const unit = Math.max(exponent - precision + 1, lowestBit);
  const [top, bottom] = inUnitsOf(unit);
  const [whole, twiceRest] = [top / bottom, 2n * (top % bottom)];
  const up = twiceRest > bottom || (twiceRest === bottom && whole % 2n === 1n);
  const value = exponent > maxExponent ? Infinity : Number(whole + BigInt(up)) * 2 ** unit;
  return value < 2 ** (maxExponent + 1) ? value : Infinity;
}

/** Divides finite complex numbers, whose parts alternate. */
export function exactQuotients(x, y, format) {
  return x.map((_, i) => {
    const first = i - (i % 2);
    const [a, b, c, d] = [x[first], x[first + 1], y[first], y[first + 1]].map(scaled);
    return rounded(i === first ? a * c + b * d : b * c - a * d, c * c + d * d, format);
  });
}

/** Seeded divisions, with their quotients: half of them near 1, and half from all over the format's range. */
export function divisions(format, count) {
  const { lowestBit, maxExponent } = formats[format];
  let state = 1;
  const random = () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
  const part = (_, i) => {
    const [low, high] = i < count ? [-4, 4] : [lowestBit, maxExponent];
    const value = (random() < 0.5 ? -1 : 1) * (1 + random()) * 2 ** Math.floor(low + random() * (high - low));
    return format === "f32" ? Math.fround(value) : value;
  };
  const [x, y] = [0, 1].map(() => Array.from({ length: 2 * count }, part));
  return { x, y, quotients: exactQuotients(x, y, format) };
}
