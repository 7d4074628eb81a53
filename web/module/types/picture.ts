import type { Arithmetic, Complex, ErrorClass, Format, Uint64, Verdict } from "./basics";
import type { LegendEntry, SchemeUnder, Viewport } from "./map";

/** A rectangle of the complex plane, cut into pixels. */
export interface PlaneWindow {
  format: Format;
  /** Axes from −1 to 1, on which each binade of either sign has the same room. */
  logarithmic?: boolean;
  viewport?: Viewport;
  width: number;
  height: number;
}

/** One way to compute a complex function. */
export interface Formula {
  function: string;
  form: "argand" | "textbook" | "atan";
  /** Of pow; empty for the lab's default. */
  exponent: string;
  arithmetic: Arithmetic;
}

export interface FunctionValue {
  z: Complex;
  /** What was lost in rounding z to the format. */
  notes?: string[];
  result: Complex;
  reference: Complex;
  /** Absent where the result is the reference. */
  class?: ErrorClass;
  steps: Uint64;
}

/** Newton's method on scale·(z³ − 1). */
export interface Newton extends SchemeUnder {
  /** Empty for the lab's default. */
  scale: string;
}

export interface Orbit {
  z: Complex;
  notes?: string[];
  steps: (Verdict & Record<"dividend" | "divisor" | "quotient" | "next", Complex>)[];
  outcome: LegendEntry;
}
