import type {
  Arithmetic,
  Complex,
  ErrorClass,
  Format,
  Origin,
  Real,
  SharedArithmetic,
  Uint64,
  Verdict,
} from "./basics.js";

export interface ExplainRequest {
  format: Format;
  /** A complex literal, such as `1e30+2i` or `(0x1p-3, 4)`. */
  dividend: string;
  divisor: string;
  /** None stands for all that support the format. */
  schemes?: string[];
  arithmetic?: Arithmetic;
}

export interface Explanation {
  version: number;
  format: Format;
  arithmetic: SharedArithmetic;
  dividend: Complex;
  divisor: Complex;
  exact: Complex;
  notes: string[] | null;
  schemes: Attempt[];
}

/** One scheme's answer, and how it came about. */
export interface Attempt extends Verdict, Origin {
  name: string;
  result: Complex;
  re: PartError;
  im: PartError;
  diagnosis: string;
  trace: Step[] | null;
}

/** One part of a result. `right`, `wrong` and `tail` together spell it in decimal. */
export interface PartError {
  class: ErrorClass;
  steps: Uint64;
  right: string;
  wrong: string;
  tail: string;
}

export interface Step {
  file: string;
  line: number;
  source: string;
  /** The variable that the result is assigned to, if any. */
  name?: string;
  values: string;
  operands: Real[];
  result: Real;
  event?: "overflow" | "underflow" | "cancellation" | "invalid";
  note?: string;
  culprit?: boolean;
}
