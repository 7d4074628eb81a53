import type { Format, Real, Uint64 } from "./basics";
import type { Axis } from "./map";

export type Tier = "precise" | "fast";

export interface UlpsRequest {
  function: string;
  tier?: Tier;
  format: Format;
  /** The bounds of the arguments; empty for the function's domain. */
  low?: string;
  high?: string;
  samples?: number;
  exhaustive?: boolean;
}

/** One sample, judged by math/big. */
export interface UlpsCase {
  /** Null if it is infinite. */
  error: number | null;
  steps: Uint64;
  arguments: string[];
  got: string;
  want: string;
}

/** The error of a real result, of a part of a complex one, or of a complex one as a whole. */
export interface UlpsPart {
  name: string;
  unit: "ulp" | "roundoff";
  judged: number;
  misrounded: number;
  worst: UlpsCase | null;
  farthest: UlpsCase | null;
  y: Axis;
  points: (UlpsCase & { bin: number; height: number })[];
}

export interface UlpsReport {
  function: string;
  tier: Tier;
  format: Format;
  device: string;
  arithmetic: "ieee" | "hardware";
  judge: "math/big" | "f64";
  samples: number;
  exhaustive: boolean;
  low: Real;
  high: Real;
  bound: string;
  /** Both are null for a promise that is not in steps. */
  boundSteps: number | null;
  held: boolean | null;
  parts: UlpsPart[];
  x: Axis;
  bins: { low: string; high: string; left: number; right: number }[];
}

export interface ProbeFinding {
  key: string;
  question: string;
  answer: string;
  ieee: boolean;
  evidence: string;
  meaning: string;
}

export interface ProbeBuiltin {
  expression: string;
  required: string;
  tried: string;
  judged: number;
  broken: number;
  ulps: number | null;
  worst: { arguments: string[]; got: string; truth: string };
}

export interface ProbePath {
  name: string;
  what: string;
  checks: number;
  differences: string[];
}

export interface ProbeReport {
  device: string;
  summary: string[];
  right: boolean;
  paths: ProbePath[];
  findings: ProbeFinding[];
  builtins: ProbeBuiltin[];
}
