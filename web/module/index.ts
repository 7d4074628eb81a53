// The public module. Every name that this file exports is promised; the page's other calls go through lab.ts.
import type { Argand, FloatArray, OpenOptions, Repeated } from "./api.js";
import { checkOptions, classOf, Repeating } from "./arguments";
import { loadLab, spawnLab } from "./lab";
import { Session } from "./session";

export type {
  Argand,
  DivideOptions,
  EvaluateIntoOptions,
  EvaluateOptions,
  ExplainFormulaOptions,
  ExplainOptions,
  FloatArray,
  OpenOptions,
  Pair,
  ReduceOptions,
  Reduction,
  Repeated,
  Scalar,
  Tier,
} from "./api.js";
export type {
  Arithmetic,
  Attempt,
  Complex,
  Device,
  ErrorClass,
  Explanation,
  Format,
  PartError,
  Real,
  Step,
} from "./types/public.js";

/**
 * Marks a short array to repeat along the other arguments, whose length must be a multiple of its own. Nothing is
 * copied. `length` says how many elements to take from the start of a GPUBuffer; the default is all.
 */
export function repeat<A extends FloatArray | Int32Array | GPUBuffer>(short: A, length?: number): Repeated<A> {
  return new Repeating(short, length);
}

/** Loads Argand's WebAssembly and opens a device. Do it once, and keep the result. */
export async function open(options: OpenOptions = {}): Promise<Argand> {
  checkOptions(options, "device", "worker", "signal");
  const { device = "auto", signal } = options;
  const ownDevice = typeof device !== "string";
  const { worker = !ownDevice } = options;
  if (ownDevice && classOf(device) !== "GPUDevice") {
    throw new TypeError(`the device must be auto, gpu, cpu or a GPUDevice, and not of the type ${classOf(device)}`);
  }
  if (ownDevice && worker) throw new TypeError("a GPUDevice cannot change threads, so it cannot be used in a worker");
  signal?.throwIfAborted();

  const lifetime = new AbortController();
  const lab = worker ? spawnLab(lifetime.signal) : await loadLab(signal);
  const close = () => {
    if (worker) lifetime.abort();
    // A program on this thread cannot be stopped, but it can let go of its device. If it has ended, it has none.
    else lab.call("open", { device: "cpu" }).catch(() => {});
  };
  try {
    const opened = ownDevice
      ? await lab.call("adopt", {}, { signal, attachment: device })
      : await lab.call("open", { device, noSoftware: device === "auto" }, { signal });
    return new Session({ lab, worker, ownDevice, close }, opened);
  } catch (failure) {
    close();
    throw failure;
  }
}
