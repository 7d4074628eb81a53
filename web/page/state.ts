import type { Arithmetic, Format, Language, MapView, Viewport } from "../module/lab";
import type { ExhibitName, LessonName, TermKind } from "./tour/settings";

export const viewNames = [
  "tour",
  "map",
  "inspect",
  "survey",
  "census",
  "accuracy",
  "audit",
  "fractal",
  "libraries",
  "probe",
  "speed",
] as const;
export type ViewName = (typeof viewNames)[number];

/** The name that the editor's scheme goes by. */
export const userScheme = "yours";

export const mostRewrites = 6;

/** All that the page shows, but for results and an audited file. link.ts writes it down. */
export interface State {
  view: ViewName;
  /** For a page that frames this one: "view" drops the header and the title, and "figure" the controls too. */
  embed: "" | "view" | "figure";
  /** The colours that the page opens in; empty for the reader's own. */
  theme: "" | "light" | "dark";
  device: "auto" | "cpu";

  /** A function's name or a formula; empty for division. `App.reading` is what the lab makes of these four. */
  subject: string;
  /** The formula's real variables. */
  real: string[];
  /** Its rewrites. */
  also: string[];
  tier: "precise" | "fast";
  /** The scheme that does a subject's "/" with a complex divisor; empty for the correctly rounded quotient. */
  slash: string;
  /** Values of variables, by name: the inspector's point, and on a map those that do not vary. */
  at: Record<string, string>;
  /** Where a survey draws each variable from: "low:high", or one value. */
  ranges: Record<string, string>;

  format: Format;
  arithmetic: Arithmetic;
  schemes: string[];
  /** The scheme or candidate whose details the inspector or a report shows; empty for the view's own choice. */
  detail: string;

  map: MapView;
  /** What a subject's maps show. Division has only errors. */
  picture: "errors" | "values" | "both" | "image";
  /** "divisor" or "dividend", or a subject's variables with commas between; empty for the lab's choice. */
  vary: string;
  /** The operand of a division that does not vary; empty for the lab's default. */
  fixed: string;
  /** Null for the whole view. */
  viewport: Viewport | null;
  /** The scheme or the arithmetic that maps are compared with; empty for error maps. */
  against: string;
  /** The lines whose image is drawn, the formulas in t of the user's own, and the ranges that they cover, as "low:high". */
  grid: "cartesian" | "polar" | "horizontal" | "vertical" | "curves";
  curves: string[];
  region: Record<string, string>;

  dividend: string;
  divisor: string;
  /** The result of the user's own code at the inspector's point; empty if they have given none. */
  given: string;
  /** What the inspector writes its division in. */
  language: Language;

  lesson: LessonName;
  /** What is shown beside the lesson's text. */
  exhibit: ExhibitName;
  /** What the lesson on summation adds up. */
  terms: TermKind;

  /** The scheme whose fractal is drawn in every format; empty to compare the chosen schemes. */
  formatsOf: string;
  /** Empty for the lab's default. */
  scale: string;
  /** The viewport of the fractals. */
  basins: Viewport | null;
  start: string;

  distribution: string;
  samples: number;
  seed: string;
  low: string;
  high: string;

  /** The range of a function's arguments; empty for its domain. */
  from: string;
  to: string;
  /** How many of them are tried, or "all". */
  tries: string;

  censusFormat: Format;
  search: string;

  timedOperands: string;
  timedFunctions: string;

  /** Empty for a typed file's own format, else f32 and f64. */
  auditFormat: Format | "";
  measure: "normwise" | "part";
  tolerance: string;
  columns: string;
  decimal: "" | "point" | "comma";

  /** What is open under the subject bar. */
  drawer: "" | "editor";
  /** The scheme that the editor started from, and its text since; empty while unchanged. */
  base: string;
  source: string;
  /** The function of that text that is the scheme; empty for the first. */
  entry: string;
}

/** A variable's text in `at`, `ranges` or `region`. Its name may be one that every object has, such as "constructor". */
export function entryOf(record: Record<string, string>, name: string): string {
  return Object.hasOwn(record, name) ? (record[name] ?? "") : "";
}

/** The name that the user's own result, `State.given`, goes by. */
export const givenResult = "given";

/** A state after some changes. The user's result was of one subject, point and format, so it goes when they do. */
export function changed(state: State, changes: Partial<State>): State {
  const next = { ...state, ...changes };
  const problem = (s: State) => JSON.stringify([s.subject, s.real, s.format, s.dividend, s.divisor, s.at]);
  if (!state.given || "given" in changes || problem(next) === problem(state)) return next;
  return { ...next, given: "", detail: next.detail === givenResult ? "" : next.detail };
}

/** A link holds only what differs from these, so changing one takes a new version of the link. */
export const initial: State = {
  view: "map",
  embed: "",
  theme: "",
  device: "auto",
  subject: "",
  real: [],
  also: [],
  tier: "precise",
  slash: "",
  at: {},
  ranges: {},
  format: "f32",
  arithmetic: "ieee",
  schemes: ["naive", "cuda", "numpy", "lapack", "exact"],
  detail: "",
  map: "magnitudes",
  picture: "errors",
  vary: "",
  fixed: "",
  viewport: null,
  against: "",
  grid: "cartesian",
  curves: [],
  region: {},
  dividend: "1e38+2e38i",
  divisor: "2e38+2e38i",
  formatsOf: "",
  scale: "",
  basins: null,
  start: "0.25+0.125i",
  given: "",
  language: "go",
  lesson: "numbers",
  exhibit: "line",
  terms: "positive",
  distribution: "bits",
  samples: 100_000,
  seed: "1",
  low: "0.001",
  high: "100",
  from: "",
  to: "",
  tries: "10000",
  censusFormat: "e4m3",
  search: "",
  timedOperands: "sparse",
  timedFunctions: "",
  auditFormat: "",
  measure: "normwise",
  tolerance: "4",
  columns: "",
  decimal: "",
  drawer: "",
  base: "smith",
  source: "",
  entry: "",
};
