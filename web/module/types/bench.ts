import type { Arithmetic, Format } from "./basics";

export interface BenchRequest {
  format: Format;
  /** Of schemes, libraries and functions, or the groups `schemes` and `functions`. */
  names?: string[];
  arithmetics?: Arithmetic[];
  distributions?: string[];
  rounds?: number;
  /** The most that the operands and results take together. */
  mebibytes?: number;
}

/** Half of the rounds lie between `low` and `high`. */
export interface Quartiles {
  median: number;
  low: number;
  high: number;
}

export interface BenchRow {
  name: string;
  variant?: string;
  /** Absent for a function and its baseline. */
  distribution?: string;
  place: "cache" | "memory" | "device";
  elements: number;
  /** Elements a second. */
  rate: Quartiles;
  baseline: string;
  ratio: Quartiles;
  /** The shares of the timed code's own quotients that are correctly rounded, and that failed. */
  accuracy?: { samples: number; exact: number; failed: number };
}

export interface BenchReport {
  version: number;
  study: "bench";
  format: Format;
  device: string;
  rounds: number;
  rows: BenchRow[];
}
