import type { Program } from "./program";

/** The types of one Go method. */
export interface Method<Request, Result, Attachment = never> {
  request: Request;
  result: Result;
  attachment: Attachment;
}

export interface CallOptions<Attachment = never> {
  /** Cancels the call, which then rejects at once with the signal's reason. */
  signal?: AbortSignal;
  /** Input that is not JSON, such as a file. */
  attachment?: Attachment;
  onProgress?(done: number, total: number): void;
}

/** Calls the methods of a Go program, by name and with their types. */
export class Client<Methods extends Record<keyof Methods, Method<unknown, unknown, unknown>>> {
  /** Settles, with the reason, if the program ends; every call then rejects. */
  readonly ended: Promise<string>;
  readonly #program: Program;
  readonly #unfinished = new Set<(failure: Error) => void>();
  #end: Error | undefined;

  constructor(program: Program) {
    this.#program = program;
    this.ended = program.ended;
    this.ended.then((reason) => {
      this.#end = new Error(reason);
      for (const reject of this.#unfinished) reject(this.#end);
    });
  }

  async call<Name extends keyof Methods & string>(
    method: Name,
    request: Methods[Name]["request"],
    { signal, attachment, onProgress }: CallOptions<Methods[Name]["attachment"]> = {},
  ): Promise<Methods[Name]["result"]> {
    signal?.throwIfAborted();
    if (this.#end) throw this.#end;
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const attached: Record<string, Transferable> = {};
    let answered = false;
    const cancel = this.#program.start({
      method,
      request: JSON.stringify(request),
      attachment,
      report(done, total) {
        if (!signal?.aborted) onProgress?.(done, total);
      },
      attach(property, value) {
        attached[property] = value;
      },
      resolve(result) {
        answered = true;
        resolve(result);
      },
      reject(failure) {
        answered = true;
        reject(new Error(failure));
      },
    });
    const abandon = () => {
      reject(signal?.reason);
      if (!answered && !this.#end) cancel();
    };
    signal?.addEventListener("abort", abandon);
    // On this thread the work has begun already, and onProgress may have aborted it.
    if (signal?.aborted) abandon();
    this.#unfinished.add(reject);
    try {
      return Object.assign(JSON.parse(await promise), attached);
    } finally {
      signal?.removeEventListener("abort", abandon);
      this.#unfinished.delete(reject);
    }
  }
}
