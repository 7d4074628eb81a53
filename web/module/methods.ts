import type { Described, TypedArrays } from "./arguments";
import type { Method } from "./client";
import type { AuditReport, AuditRequest } from "./types/audit";
import type { Arithmetic, Complex, Device, Format } from "./types/basics";
import type { BenchReport, BenchRequest } from "./types/bench";
import type { Catalogue, Scheme } from "./types/catalogue";
import type { ExplainRequest, Explanation } from "./types/explain";
import type { Code, CodeRequest, Dissection, DissectRequest, Inspection, NumberLine, Price } from "./types/inspect";
import type { DrawnMap, Layout, LegendEntry, MapRequest, Scene } from "./types/map";
import type { ProbeReport, Tier, UlpsReport, UlpsRequest } from "./types/measure";
import type { Formula, FunctionValue, Newton, Orbit, PlaneWindow } from "./types/picture";
import type { CensusRequest, Report, SurveyRequest } from "./types/report";

type Evaluation = Described & { function: string; tier?: string };

/** The methods that the public module is made of. Their attachment is the list that `classify` gives. */
interface ModuleMethods {
  /** Computes on the caller's device, which must be on the program's thread. */
  adopt: Method<Record<string, never>, Device, GPUDevice>;
  divide: Method<Described & { scheme?: string; arithmetic?: Arithmetic }, TypedArrays, unknown[]>;
  evaluate: Method<Evaluation, TypedArrays, unknown[]>;
  /** The buffers for the results follow the arguments. */
  evaluateInto: Method<Evaluation & { results: number; length?: number }, unknown, unknown[]>;
  reduce: Method<Evaluation & { length?: number }, TypedArrays, unknown[]>;
  explainValues: Method<Described & { schemes?: readonly string[]; arithmetic?: Arithmetic }, Explanation, unknown[]>;
}

/** The methods of wasm/main.go. */
export interface LabMethods extends ModuleMethods {
  /** Chooses where to compute. `auto` takes any WebGPU adapter and falls back to the CPU; `gpu` never falls back. */
  open: Method<{ device: "auto" | "gpu" | "cpu"; noSoftware?: boolean }, Device>;
  /** Settles when the work has moved by itself: from a lost device to another, or from a failing one to the CPU. */
  replacement: Method<Record<string, never>, Device>;
  catalogue: Method<Record<string, never>, Catalogue>;
  /** Finds a scheme by its own name or by that of a library that ships it. */
  lookup: Method<{ name: string }, Scheme>;
  /** Adds or replaces a scheme. The attachment is the `ir` that the editor’s `lower` gave. */
  addScheme: Method<{ name: string }, Catalogue, Blob>;
  legend: Method<{ format: Format }, LegendEntry[]>;
  layout: Method<Scene, Layout>;
  /** The operands of a pixel, counted from the top left. */
  pixel: Method<{ scene: Scene; x: number; y: number }, { dividend: Complex; divisor: Complex }>;
  map: Method<MapRequest, DrawnMap>;
  windowLayout: Method<PlaneWindow, Layout>;
  windowPixel: Method<{ window: PlaneWindow; x: number; y: number }, Complex>;
  drawFunction: Method<Formula & { window: PlaneWindow; errors: boolean; dark: boolean }, DrawnMap>;
  valueAt: Method<Formula & { format: Format; z: string }, FunctionValue>;
  drawNewton: Method<Newton & { window: PlaneWindow }, DrawnMap>;
  orbit: Method<Newton & { format: Format; z: string }, Orbit>;
  explain: Method<ExplainRequest, Explanation>;
  /** An explanation, with the grid of representable numbers around the quotient. */
  inspect: Method<ExplainRequest, Inspection>;
  dissect: Method<DissectRequest, Dissection>;
  numbers: Method<{ format: Format }, NumberLine>;
  code: Method<CodeRequest, Code>;
  /** Times schemes of the catalogue in f32, as compiled Go. */
  prices: Method<{ schemes: string[] }, Price[]>;
  survey: Method<SurveyRequest, Report>;
  census: Method<CensusRequest, Report>;
  bench: Method<BenchRequest, BenchReport>;
}

/** What the front end has against a source. */
export interface Diagnostic {
  /** From 1; absent if the fault is in no one line. */
  line?: number;
  message: string;
}

/** The methods of wasm/editor/main.go. */
export interface EditorMethods {
  /** The Go of a scheme of the catalogue. */
  source: Method<{ name: string }, { source: string }>;
  lower: Method<{ source: string }, { ir?: string; diagnostics?: Diagnostic[] }>;
}

/** The methods of wasm/measure/main.go. */
export interface MeasureMethods {
  ulps: Method<UlpsRequest & { onAdapter: boolean }, UlpsReport & { fallback?: string }>;
  /** The functions of a tier whose results need not be correctly rounded. */
  functions: Method<{ tier: Tier }, string[]>;
  probe: Method<Record<string, never>, { report: ProbeReport; markdown: string }>;
  /** Ranks the schemes on the rows of a file, with a report for each format. `added` has the `ir` of the user's schemes. */
  audit: Method<AuditRequest & { onAdapter: boolean; added: Record<string, string> }, AuditReport[], Blob>;
}
