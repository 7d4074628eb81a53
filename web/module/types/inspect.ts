import type { Complex, ErrorClass, Format, Uint64 } from "./basics";
import type { Explanation } from "./explain";
import type { SchemeUnder } from "./map";

/** Names a complex value by a literal, or by its parts' encodings in binary digits. */
export type DissectRequest = { format: Format } & ({ value: string } | { binary: string[] });

export interface Dissection {
  value: Complex;
  parts: [Anatomy, Anatomy];
}

/** One value, taken apart. A finite one is significand × 2^exponent. */
export interface Anatomy {
  /** The sign bit, `exponentBits` of the exponent, and then the fraction. */
  binary: string;
  exponentBits: number;
  kind: "zero" | "subnormal" | "normal" | "infinite" | "nan";
  /** Every decimal digit. */
  exact: string;
  significand?: string;
  exponent: number;
  /** What the last bit is worth. */
  gap?: string;
  /** The `binary` of its neighbours; its own where there is none. */
  below: string;
  above: string;
  /** Where a finite magnitude lies among the format's positive values, from 0 to 1. */
  place?: { linear: number; logarithmic: number };
}

export interface NumberLine {
  format: Format;
  width: number;
  exponentBits: number;
  fractionBits: number;
  /** Of the positive finite values. */
  count: Uint64;
  belowOne: Uint64;
  belowOneShare: number;
  smallest: string;
  leastNormal: string;
  largest: string;
  gapAtOne: string;
  gapAtLargest: string;
  /** The values from `leastRoot` to `largestRoot` have a normal square. */
  leastRoot: string;
  largestRoot: string;
  squareShare: number;
  /** Zero and every positive finite value of an 8-bit format; empty for the others. */
  values: Anatomy[];
}

export interface Inspection extends Explanation {
  /** Null if the quotient is not finite. */
  neighbourhood: Neighbourhood | null;
}

/** The grid of representable numbers around a quotient. Positions run from 0 to 1. */
export interface Neighbourhood {
  re: GridAxis;
  im: GridAxis;
  /** One for each distinct result, the nearest first. */
  points: GridPoint[];
}

export interface GridAxis {
  lines: { steps: number; text: string; at: number }[];
  truth: string;
  truthAt: number;
  /** The correctly rounded part, to as many digits as `truth`. */
  rounded: string;
  gap: string;
}

export interface GridPoint {
  schemes: string[];
  result: Complex;
  class: ErrorClass;
  re: GridOffset;
  im: GridOffset;
}

export interface GridOffset {
  /** With a sign; empty for a NaN, which has no place. */
  steps: string;
  /** 0 or 1 for a part that is off the grid. */
  at: number;
}

export type Language = "go" | "c++" | "python" | "wgsl";

export interface CodeRequest extends SchemeUnder {
  language: Language;
  format: Format;
  dividend: string;
  divisor: string;
}

export interface Code {
  text: string;
  /** What the language cannot do as the lab did. */
  caveats: string[];
}

export interface Price {
  name: string;
  /** Its time over the first scheme's. */
  relative: number;
}
