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

/** A share that is not the whole is never rounded up to it. */
export function percent(share: number): string {
  return share < 1 && share >= 0.9995 ? ">99.9%" : percentages.format(share);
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

/** Turns one of Go's error messages into a sentence. */
export function sentence(message: string): string {
  const capitalised = message.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return /[.?!]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

/** Sets a number's hyphens as minus signs. */
export function withMinus(number: string): string {
  return number.replaceAll("-", "−");
}
