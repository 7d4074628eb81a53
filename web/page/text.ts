import type { Rate, Report, Score } from "../module/lab";

const wholeNumbers = new Intl.NumberFormat("en");
const percentages = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
const magnitudes = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const lists = new Intl.ListFormat("en-GB");

export function count(n: number | bigint): string {
  return wholeNumbers.format(n);
}

/** "1 step", "1,024 steps". */
export function counted(n: number | bigint, noun: string): string {
  return `${count(n)} ${noun}${Number(n) === 1 ? "" : "s"}`;
}

/** How many samples a share was estimated from, or "exact" if it is no estimate. */
export type SampleSize = number | "exact";

/**
 * A share, to the leading digit of its margin of error at 95%: 42% of 4,096, and 0.01% of 10,000. The ends of an
 * interval take the digits of their `estimate`. A part is never rounded to nothing or to the whole.
 */
export function percent(share: number, samples: SampleSize, estimate = share): string {
  if (samples === "exact" || !(share > 0 && share < 1)) {
    return share < 1 && share >= 0.9995 ? ">99.9%" : percentages.format(share);
  }
  // Where nothing was counted the normal approximation has no width, but a count is still uncertain by one or two.
  const margin = Math.max(1.96 * Math.sqrt((estimate * (1 - estimate)) / samples), 1.5 / samples);
  let decimals = Math.max(0, -Math.floor(Math.log10(100 * margin)));
  const rounded = () => (100 * share).toFixed(decimals);
  while (decimals < 20 && Number(rounded()) % 100 === 0) decimals++;
  return `${rounded()}%`;
}

/** "1.2% to 1.7%". */
export function interval({ share, low, high }: Rate, samples: SampleSize): string {
  return `${percent(low, samples, share)} to ${percent(high, samples, share)}`;
}

/** What a score's shares rest on. Special operands are judged apart, and a census leaves nothing to chance. */
export function sampleSize({ study, samples }: Report, { counts }: Score): SampleSize {
  return study === "census" ? "exact" : samples - (counts.special ?? 0);
}

/** A normwise error, which is null when infinite. */
export function roundoffs(error: number | null): string {
  if (error === null) return "∞";
  return error >= 1e6 || (error > 0 && error < 1e-3) ? error.toExponential(1) : magnitudes.format(error);
}

export function list(items: string[]): string {
  return lists.format(items);
}

/** Cuts the middle out of a message that quotes a long input. Its ends say where, and what to do. */
export function abridged(message: string): string {
  const [head, tail] = [300, 500];
  return message.length > head + tail ? `${message.slice(0, head)}…${message.slice(-tail)}` : message;
}

/** Turns one of Go's error messages into a sentence. A lone letter is a variable, and stays as it is. */
export function sentence(message: string): string {
  const capitalised = message.replace(
    /^(?:[a-z]{2,} |a (?!is |has |must |cannot ))/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  return /[.?!]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

/** Sets a number's hyphens as minus signs. */
export function withMinus(number: string): string {
  return number.replaceAll("-", "−");
}
