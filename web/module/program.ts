import goRuntime from "go-runtime";

/** One call of a Go method, as wasm/internal/bridge reads it. The request and the result are JSON. */
export interface Job {
  method: string;
  request: string;
  attachment: unknown;
  report(done: number, total: number): void;
  attach(property: string, value: Transferable): void;
  resolve(result: string): void;
  reject(failure: string): void;
}

/** A running Go program, on this thread or another. */
export interface Program {
  /** Starts a job, and returns the function that cancels it. */
  start(job: Job): () => void;
  /** Settles, with the reason, if the program ends. Its jobs then never finish. */
  ended: Promise<string>;
}

async function instantiate(url: URL, imports: WebAssembly.Imports, signal?: AbortSignal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}`);
  // Compiling while downloading demands this type, which not every static host sends.
  const typed = new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
}

/**
 * A global object for one Go program: the real one, behind `own`. Go's runtime defines Go, fs, path and process, which
 * a page must not find among its globals, and would take an element such as <script id="fs"> for the file system.
 * A method of the real one would refuse this as its receiver, so what the program calls is among `own`.
 */
function globalsWith(own: object): object {
  return new Proxy(
    { ...own, fs: undefined, path: undefined, process: undefined },
    {
      get: (target, name) => Reflect.get(Object.hasOwn(target, name) ? target : globalThis, name),
    },
  );
}

/** Runs a Go program on this thread. Aborting `signal` stops its download. */
export async function runHere(url: URL, signal?: AbortSignal): Promise<Program> {
  const ready = Promise.withResolvers<Program["start"]>();
  const argandNextTurn = (wake: () => void) => void setTimeout(wake);
  const go = goRuntime(globalsWith({ argandReady: ready.resolve, argandNextTurn }));
  const instance = await instantiate(url, go.importObject, signal);
  const ended = go.run(instance).then(() => "the Go program has exited", String);
  ended.then((reason) => ready.reject(new Error(reason)));
  return { start: await ready.promise, ended };
}
