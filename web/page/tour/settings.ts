import type { State } from "../state";

export const exhibitNames = [
  "line",
  "steps",
  "grid",
  "maps",
  "ranking",
  "arithmetics",
  "differences",
  "price",
  "errors",
  "budget",
  "image",
  "derivatives",
  "sums",
  "directions",
] as const;
export type ExhibitName = (typeof exhibitNames)[number];

export const termKinds = ["positive", "tenths", "harmonic", "signed", "cancelling"] as const;
export type TermKind = (typeof termKinds)[number];

/** All that an exhibit reads, so that no lesson inherits a setting from another, or from another tab. */
const common = {
  subject: "",
  real: [],
  also: [],
  tier: "precise",
  slash: "",
  at: {},
  ranges: {},
  format: "e4m3",
  arithmetic: "ieee",
  detail: "",
  map: "magnitudes",
  picture: "errors",
  vary: "",
  fixed: "",
  viewport: null,
  against: "",
  given: "",
  grid: "cartesian",
  curves: [],
  region: {},
  distribution: "bits",
  exhibit: "steps",
  terms: "positive",
} satisfies Partial<State>;

const ofFormulas = { ...common, format: "f32", detail: "formula" } satisfies Partial<State>;

/** The state in which each lesson begins. A lesson's link holds only what differs, so these are part of its version. */
export const lessonSettings = {
  numbers: { ...common, dividend: "13", divisor: "1", exhibit: "line" },
  overflow: { ...common, dividend: "8+4i", divisor: "3+4i" },
  smith: { ...common, dividend: "64+32i", divisor: "24+32i", detail: "smith" },
  underflow: { ...common, dividend: "256", divisor: "16+0.25i", map: "parts", fixed: "256" },
  scaling: { ...common, dividend: "64+32i", divisor: "24+32i", detail: "kokkos" },
  cancellation: { ...common, format: "f16", dividend: "1.2-1.7i", divisor: "2.3+3.3i", exhibit: "grid" },
  gpu: { ...common, format: "f32", dividend: "0.7+0.9i", divisor: "1.3+0.4i", exhibit: "arithmetics" },
  rounding: { ...common, format: "f32", dividend: "0.7+0.9i", divisor: "1.3+0.4i", exhibit: "grid", detail: "exact" },
  quadratic: {
    ...ofFormulas,
    subject: "(-b + sqrt(b^2 - 4*a*c))/(2*a)",
    real: ["a", "b", "c"],
    also: ["2*c/(-b - sqrt(b^2 - 4*a*c))"],
    at: { a: "1", b: "3000", c: "1" },
    ranges: { a: "1", b: "3:1e5", c: "1" },
    vary: "b",
  },
  expm1: {
    ...ofFormulas,
    subject: "(exp(z) - 1)/z",
    real: ["z"],
    also: ["expm1(z)/z"],
    at: { z: "1e-6" },
    ranges: { z: "1e-9:10" },
    vary: "z",
  },
  conditioning: { ...ofFormulas, subject: "log(x)", real: ["x"], at: { x: "1.0001" }, exhibit: "budget" },
  cuts: {
    ...ofFormulas,
    subject: "g = z^2 + z*sqrt(z^2 + 1); 1 + g + log(g)",
    also: ["g = z^2 + z*sqrt(z^2 + complex(1, 0)); 1 + g + log(g)"],
    at: { z: "0-2i" },
    map: "plane",
    picture: "image",
    grid: "polar",
    region: { r: "0:3", angle: "-90:90", u: "-6:4", v: "-5:5" },
    exhibit: "image",
  },
  derivative: {
    ...ofFormulas,
    format: "f64",
    subject: "exp(x)/sqrt(sin(x)^3 + cos(x)^3)",
    real: ["x"],
    at: { x: "1.5" },
    exhibit: "derivatives",
  },
  summation: { ...common, format: "f32", exhibit: "sums" },
} satisfies Record<string, Partial<State>>;

export const chapters = {
  Division: ["numbers", "overflow", "smith", "underflow", "scaling", "cancellation", "gpu", "rounding"],
  Formulas: ["quadratic", "expm1", "conditioning", "cuts", "derivative", "summation"],
} as const;

export const lessonNames = Object.values(chapters).flat();
export type LessonName = (typeof lessonNames)[number];

/** The changes that open a lesson at its beginning. */
export function lessonStart(lesson: LessonName): Partial<State> {
  return { view: "tour", lesson, ...lessonSettings[lesson] };
}
