import type * as api from "./api";
import { checkOptions, classify, classOf, isRecord, literalOf, viewsOf } from "./arguments";
import type { Device, Explanation, Format, Lab } from "./lab";

/** A running lab, and how it was opened. */
interface Connection {
  lab: Lab;
  worker: boolean;
  ownDevice: boolean;
  close(): void;
}

type AnyFormat = Format | undefined;

/** The public methods, on a lab. Go decides the class of each result, so the types that api.ts derives are asserted. */
export class Session implements api.Argand {
  device: Device;
  readonly #connection: Connection;
  readonly #closed = new AbortController();

  constructor(connection: Connection, device: Device) {
    this.#connection = connection;
    this.device = device;
    // This ends when the session does, and the calls under way are told why.
    this.#followMoves().catch(() => {});
  }

  async #followMoves(): Promise<never> {
    for (;;) this.device = await this.#connection.lab.call("replacement", {}, { signal: this.#closed.signal });
  }

  async divide<Result>(dividend: unknown, divisor: unknown, options: api.DivideOptions<AnyFormat> = {}) {
    checkOptions(options, "scheme", "arithmetic", "format", "signal", "onProgress");
    const { signal, onProgress, ...settings } = options;
    const { classes, repeats, ...call } = this.#prepare([dividend, divisor], signal);
    const results = await this.#connection.lab.call(
      "divide",
      { ...settings, classes, repeats },
      { ...call, onProgress },
    );
    return viewsOf(results)[0] as Result;
  }

  async evaluate<Result>(name: string, args: readonly unknown[], options: api.EvaluateOptions<AnyFormat> = {}) {
    checkOptions(options, "real", "tier", "scheme", "arithmetic", "format", "signal", "onProgress");
    const { signal, onProgress, ...settings } = options;
    const { classes, repeats, ...call } = this.#prepare(args, signal);
    const request = { ...settings, function: name, classes, repeats };
    const results = viewsOf(await this.#connection.lab.call("evaluate", request, { ...call, onProgress }));
    return (results.length === 1 ? results[0] : results) as Result;
  }

  async evaluateInto(
    result: unknown,
    name: string,
    args: readonly unknown[],
    options: Partial<api.EvaluateIntoOptions> = {},
  ) {
    checkOptions(options, "format", "real", "tier", "length", "signal");
    const { signal, ...settings } = options;
    const results = [result].flat();
    const other = results.map(classOf).find((found) => found !== "GPUBuffer");
    if (other) throw new TypeError(`a result must be a GPUBuffer, and not of the type ${other}; see also evaluate`);
    const { classes, repeats, ...call } = this.#prepare(args, signal);
    this.#requireOwnDevice();
    call.attachment.push(...results);
    await this.#connection.lab.call(
      "evaluateInto",
      { ...settings, function: name, classes, repeats, results: results.length },
      call,
    );
  }

  async reduce<Result>(name: api.Reduction, args: readonly unknown[], options: api.ReduceOptions = {}) {
    checkOptions(options, "format", "length", "signal");
    const { signal, ...settings } = options;
    const { classes, repeats, ...call } = this.#prepare(args, signal);
    const results = await this.#connection.lab.call("reduce", { ...settings, function: name, classes, repeats }, call);
    const parts = viewsOf(results).flatMap((view) => Array.from(view));
    return (parts.length === 1 ? parts[0] : parts) as Result;
  }

  async explain(dividend: unknown, divisor: unknown, options: api.ExplainFormulaOptions = {}): Promise<Explanation> {
    if (typeof dividend === "string" && isRecord(divisor)) return this.#explainFormula(dividend, divisor, options);
    checkOptions(options, "schemes", "arithmetic", "format", "signal");
    const { signal, ...settings } = options;
    const { classes, ...call } = this.#prepare([dividend, divisor], signal);
    return this.#connection.lab.call("explainValues", { ...settings, classes }, call);
  }

  #explainFormula(subject: string, values: object, options: api.ExplainFormulaOptions): Promise<Explanation> {
    checkOptions(options, "real", "also", "tier", "schemes", "arithmetic", "format", "signal");
    const { signal, real = [], schemes = [], format = "f64", ...settings } = options;
    const entries: [string, unknown][] = Object.entries(values);
    const request = {
      ...settings,
      subject,
      format,
      real,
      schemes: [...schemes],
      numbers: entries.filter(([, value]) => typeof value === "number").map(([name]) => name),
      arguments: Object.fromEntries(entries.map(([name, value]) => [name, literalOf(name, value)])),
    };
    return this.#connection.lab.call("explainFormula", request, { signal: this.#prepare([], signal).signal });
  }

  close(): void {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort(new Error("this Argand has been closed"));
    this.#connection.close();
  }

  #prepare(args: readonly unknown[], signal: AbortSignal | undefined) {
    const described = classify(args, this.#connection.worker);
    if (described.classes.includes("GPUBuffer")) this.#requireOwnDevice();
    return { ...described, signal: signal ? AbortSignal.any([signal, this.#closed.signal]) : this.#closed.signal };
  }

  #requireOwnDevice(): void {
    if (!this.#connection.ownDevice)
      throw new TypeError("to pass GPUBuffers, give their GPUDevice to open: open({ device })");
  }
}
