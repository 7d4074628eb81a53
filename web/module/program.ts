import "go-runtime";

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

let programsStarted = 0;

async function instantiate(url: URL, imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}`);
  // Compiling while downloading demands this type, which not every static host sends.
  const typed = new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
}

/** Runs a Go program on this thread. */
export async function runHere(url: URL): Promise<Program> {
  const go = new Go();
  const instance = await instantiate(url, go.importObject);
  const handshake = `argandStart${programsStarted++}`;
  go.argv = ["argand", handshake];
  return new Promise((resolve, reject) => {
    Reflect.set(globalThis, handshake, (start: Program["start"]) => {
      Reflect.deleteProperty(globalThis, handshake);
      // Later, so that this call has returned to Go and Go to its caller.
      queueMicrotask(() => resolve({ start, ended }));
    });
    const ended = go.run(instance).then(() => "the Go program has exited", String);
    ended.then((reason) => reject(new Error(reason)));
  });
}
