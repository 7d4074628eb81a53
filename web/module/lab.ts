import { Client } from "./client";
import type { EditorMethods, LabMethods } from "./methods";
import { runHere } from "./program";
import { runInWorker } from "./remote";

export type { CallOptions } from "./client";
export type * from "./methods";
export type * from "./types/page";
export type * from "./types/public";

export type Lab = Client<LabMethods>;
export type Editor = Client<EditorMethods>;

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
