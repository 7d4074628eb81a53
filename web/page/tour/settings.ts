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
] as const;
export type ExhibitName = (typeof exhibitNames)[number];

const common = {
  subject: "",
  format: "e4m3",
  arithmetic: "ieee",
  detail: "",
  map: "magnitudes",
  vary: "",
  fixed: "",
  viewport: null,
  distribution: "bits",
  exhibit: "steps",
} as const;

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
} as const satisfies Record<string, Partial<State>>;

export const lessonNames = [
  "numbers",
  "overflow",
  "smith",
  "underflow",
  "scaling",
  "cancellation",
  "gpu",
  "rounding",
] as const;
export type LessonName = (typeof lessonNames)[number];

/** The changes that open a lesson at its beginning. */
export function lessonStart(lesson: LessonName): Partial<State> {
  return { view: "tour", lesson, ...lessonSettings[lesson] };
}
