import type { Arithmetic, Complex, ErrorClass, Format, Origin, SharedArithmetic, Uint64, Verdict } from "./basics";

export interface CensusRequest {
  format: Format;
  /** None stands for all that support the format. */
  schemes?: string[];
  arithmetic?: Arithmetic;
}

/** Sample i of a seed is the same on every device. */
export interface Sampling {
  distribution?: string;
  seed?: Uint64;
  /** Real literals that bound each part's magnitude, in the distribution `range`. */
  low?: string;
  high?: string;
}

export interface SurveyRequest extends CensusRequest, Sampling {
  samples: number;
}

export interface Report {
  version: number;
  study: "survey" | "census";
  format: Format;
  arithmetic: SharedArithmetic;
  device: string;
  samples: number;
  sampling?: Sampling;
  /** Best first. */
  schemes: Score[];
}

/** A share with its 95% Wilson interval. */
export interface Rate {
  share: number;
  low: number;
  high: number;
}

export interface Score extends Origin {
  name: string;
  counts: Record<ErrorClass, number>;
  rates: Partial<Record<ErrorClass, Rate>>;
  /** Wrong, underflow, overflow and nan together, among the operands that are not special. */
  failed: Rate;
  histogram: { label: string; from: Uint64; to: Uint64; count: number }[] | null;
  normwise: { worstFinite: number | null; beyond4: number; infinite: number };
  worst: Case[] | null;
  annexG: { rule: string; passed: number; total: number }[] | null;
}

export interface Case extends Verdict {
  /** What it is the worst of. */
  worst: ErrorClass | "normwise";
  index: number;
  dividend: Complex;
  divisor: Complex;
  result: Complex;
  exact: Complex;
}
