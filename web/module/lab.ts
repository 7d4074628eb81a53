import { Client } from "./client";
import type { EditorMethods, LabMethods, MeasureMethods } from "./methods";
import { runHere } from "./program";
import { runInWorker } from "./remote";

export type { CallOptions } from "./client";
export type * from "./methods";
export type * from "./types/audit";
export type * from "./types/basics";
export type * from "./types/catalogue";
export type * from "./types/explain";
export type * from "./types/inspect";
export type * from "./types/map";
export type * from "./types/measure";
export type * from "./types/picture";
export type * from "./types/report";

export type Lab = Client<LabMethods>;
export type Editor = Client<EditorMethods>;
export type Instruments = Client<MeasureMethods>;

const labFile = new URL("./argand.wasm", import.meta.url);

/** Starts the lab on the caller's thread. It computes on the CPU until its method `open` is called. */
export async function loadLab(signal?: AbortSignal): Promise<Lab> {
  return new Client(await runHere(labFile, signal));
}

/** Starts the lab in a worker, which aborting `lifetime` stops. It computes on the CPU until `open` is called. */
export function spawnLab(lifetime?: AbortSignal): Lab {
  return new Client(runInWorker(labFile, lifetime));
}

/** Starts, in a worker, the front end that turns a scheme's Go into what the lab's `addScheme` takes. */
export function spawnEditor(lifetime?: AbortSignal): Editor {
  return new Client(runInWorker(new URL("editor.wasm", import.meta.url), lifetime));
}

/** Starts, in a worker, the program that measures functions, probes the adapter and audits files. */
export function spawnInstruments(): Instruments {
  return new Client(runInWorker(new URL("measure.wasm", import.meta.url)));
}
