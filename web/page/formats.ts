// The names of formats and arithmetics. What they mean is the lab's to say.
import type { Arithmetic, Format } from "../module/lab";
import { censusWidth, exponentBits, formatSizes, fractionBits, modifiers, namedFormats } from "../module/types/lists";

export type Sizes = readonly [exponent: number, fraction: number];

export function sizesOf(format: string): Sizes {
  const [, exponent, fraction] = /^e(\d)m(\d\d?)$/.exec(format) ?? [];
  const named = namedFormats.find((name) => name === format);
  return (named && formatSizes[named]) ?? [Number(exponent), Number(fraction)];
}

/** The format eXmY, under the name that results give it. */
export function formatOfSizes([exponent, fraction]: Sizes): Format {
  const sized: Format = `e${exponent}m${fraction}`;
  const isIt = (name: Format) => !name.startsWith("e") && sizesOf(name).join() === `${exponent},${fraction}`;
  return namedFormats.find(isIt) ?? sized;
}

export function formatNamed(text: string): Format | undefined {
  const sizes = sizesOf(text);
  const fits = [exponentBits, fractionBits].every(
    ({ min, max }, i) => min <= (sizes[i] ?? 0) && (sizes[i] ?? 0) <= max,
  );
  return namedFormats.find((name) => name === text) ?? (fits ? formatOfSizes(sizes) : undefined);
}

export function widthOf(format: Format): number {
  const [exponent, fraction] = sizesOf(format);
  return 1 + exponent + fraction;
}

export const hasCensus = (format: Format) => widthOf(format) <= censusWidth;

const directions: readonly string[] = ["up", "down", "zero"];

function joined(words: string[]): Arithmetic {
  return (modifiers.filter((name) => words.includes(name)).join("+") || "ieee") as Arithmetic;
}

/** An arithmetic under the name that results give it. */
export function arithmeticNamed(text: string): Arithmetic | undefined {
  if (text === "ieee" || text === "hardware") return text;
  const words = text.split("+");
  const areKnown = words.every((word) => modifiers.some((name) => name === word));
  return areKnown && words.filter((word) => directions.includes(word)).length < 2 ? joined(words) : undefined;
}

/** An arithmetic with a modifier added or taken away. A direction takes the place of another. */
export function toggled(arithmetic: Arithmetic, modifier: string): Arithmetic {
  const words = arithmetic.split("+");
  const isRival = (word: string) => word === modifier || (directions.includes(word) && directions.includes(modifier));
  return joined([...words.filter((word) => !isRival(word)), words.includes(modifier) ? "" : modifier]);
}
