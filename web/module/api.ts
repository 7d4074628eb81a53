import type { Arithmetic, ArrayByFormat, Device, Explanation, Format } from "./types/public.js";

/** Numbers of one format: f64, f32, or the encodings of a 16-bit or an 8-bit one. Complex ones alternate re and im. */
export type FloatArray = Float64Array | Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** One complex number. */
export type Pair = readonly [re: number, im: number];

/** One value for every element. It is rounded once to the format, and a real one is never promoted to complex. */
export type Scalar = number | Pair;

/** What `repeat` returns. */
export interface Repeated<A> {
  readonly repeated: A;
}

export type Tier = "precise" | "fast";

export type Reduction = "sum" | "product" | "dot" | "csum" | "cproduct" | "cdot" | "cdot_conj";

export interface OpenOptions {
  /**
   * `auto`, the default, takes a real GPU if there is one, and else the CPU. `gpu` takes any WebGPU adapter, software
   * too, and never falls back. A GPUDevice stays yours, and lets you pass its buffers.
   */
  device?: "auto" | "gpu" | "cpu" | GPUDevice;
  /** Whether to compute in a worker. That is the default, except on your own GPUDevice, which cannot change threads. */
  worker?: boolean;
  /** Cancels the opening. */
  signal?: AbortSignal;
}

export interface Options<F extends Format | undefined = Format> {
  /** Without it, the format is that of the first Float32Array or Float64Array, or else f64. */
  format?: F;
  /** Cancels the call, which then rejects at once with the signal's reason. */
  signal?: AbortSignal;
}

export interface DivideOptions<F extends Format | undefined = Format> extends Options<F> {
  /** A scheme, such as `smith`, or a library that ships one, such as `numpy`. The default is `exact`. */
  scheme?: string;
  /** The default is a library's own, and else `ieee`. */
  arithmetic?: Arithmetic;
  /** Called now and then during a long call, with counts of elements. */
  onProgress?(done: number, total: number): void;
}

export interface EvaluateOptions<F extends Format | undefined = Format> extends Options<F> {
  /** The default is `precise`. */
  tier?: Tier | "exact";
  /** The variables of a formula whose arrays are real. The others' are complex. */
  real?: readonly string[];
  /** What a formula's `/` does with a complex divisor: a scheme or a library. The default is `exact`. */
  scheme?: string;
  /** How each operation rounds. The default is a library's own, and else `ieee`. */
  arithmetic?: Arithmetic;
  /** Called now and then during a long call, with counts of elements. */
  onProgress?(done: number, total: number): void;
}

export interface ReduceOptions extends Options {
  /** How many elements to take from the start of each GPUBuffer; a complex number is one. The default is all. */
  length?: number;
}

export interface EvaluateIntoOptions extends ReduceOptions {
  format: Format;
  /** The default is `precise`. */
  tier?: Tier;
  /** The variables of a formula whose buffers are real. The others' are complex. */
  real?: readonly string[];
}

export interface ExplainOptions extends Options {
  /** The default is all that run in the format. */
  schemes?: readonly string[];
  /** The default is a library's own, and else `ieee`. */
  arithmetic?: Arithmetic;
}

export interface ExplainFormulaOptions extends ExplainOptions {
  /** The variables that are real though their values are text. One whose value is a number is real anyway. */
  real?: readonly string[];
  /** Rewrites, which are judged against the same true value. */
  also?: readonly string[];
  tier?: Tier;
}

/** The array for the format F or, without one, for that of the arguments A. */
type Floats<A, F> = F extends Format
  ? ArrayByFormat[F]
  : A extends Float32Array
    ? ArrayByFormat["f32"]
    : ArrayByFormat["f64"];

type Predicate = `is${"finite" | "inf" | "nan" | "normal"}` | "signbit" | "less" | "less_equal";

/** What the function Name gives. A boolean is a byte, 0 or 1. */
type Evaluated<Name extends string, A, F> = string extends Name
  ? FloatArray | Int32Array | [FloatArray, FloatArray | Int32Array]
  : Name extends "sincos" | "modf"
    ? [Floats<A, F>, Floats<A, F>]
    : Name extends "frexp" | "remquo" | "lgamma"
      ? [Floats<A, F>, Int32Array<ArrayBuffer>]
      : Name extends "fpclassify" | "ilogb"
        ? Int32Array<ArrayBuffer>
        : Name extends Predicate | "equal" | "cequal" | "cequal_real"
          ? Uint8Array<ArrayBuffer>
          : Name extends "to_f32" | "cto_f32"
            ? Float32Array<ArrayBuffer>
            : Floats<Name extends "from_f32" | "cfrom_f32" ? Float64Array : A, F>;

/** Argand, open on one device. Leave a call's arrays and buffers unchanged until it has settled. */
export interface Argand {
  /** Where it computes. Under `auto` this changes, with a `fallback`, if the GPU fails and the CPU takes over. */
  readonly device: Device;

  /** Divides complex numbers, element by element. By default each part of each quotient is correctly rounded. */
  divide<A extends FloatArray = Float64Array, F extends Format | undefined = undefined>(
    dividend: A | Repeated<A> | Pair,
    divisor: A | Repeated<A> | Pair,
    options?: DivideOptions<F>,
  ): Promise<Floats<A, F>>;

  /**
   * Applies a function, such as `csqrt`, or a formula, such as `d/(e*d + t)`, element by element. A formula takes its
   * variables in alphabetical order, or in that of a head such as `f(t, d, e) =`. Two results come as two arrays.
   */
  evaluate<Name extends string, A extends FloatArray = Float64Array, F extends Format | undefined = undefined>(
    name: Name,
    args: readonly (A | Int32Array | Repeated<A | Int32Array> | Scalar)[],
    options?: EvaluateOptions<F>,
  ): Promise<Evaluated<Name, A, F>>;

  /**
   * Applies a function or a formula to buffers of the GPUDevice that `open` was given, and reads nothing back. A
   * result's buffer may be an argument too. It resolves once all of the work is known to have run.
   */
  evaluateInto(
    result: GPUBuffer | readonly [GPUBuffer, GPUBuffer],
    name: string,
    args: readonly (GPUBuffer | Repeated<GPUBuffer> | Scalar)[],
    options: EvaluateIntoOptions,
  ): Promise<void>;

  /** Returns a sum, a product or a dot product, rounded to the format only at the end. */
  reduce<Name extends Reduction>(
    name: Name,
    args: readonly FloatArray[] | readonly GPUBuffer[],
    options?: ReduceOptions,
  ): Promise<Name extends `c${string}` ? [re: number, im: number] : number>;

  /** Works one quotient under each scheme, step by step. An operand may be text, such as `1e30+2i`. */
  explain(
    dividend: string | Pair | FloatArray,
    divisor: string | Pair | FloatArray,
    options?: ExplainOptions,
  ): Promise<Explanation>;

  /** Works a function or a formula at one point, and names the operation to blame if it fails. */
  explain(
    subject: string,
    values: Readonly<Record<string, string | Scalar>>,
    options?: ExplainFormulaOptions,
  ): Promise<Omit<Explanation, "dividend" | "divisor" | "exact"> & Partial<Pick<Explanation, "exact">>>;

  /** Cancels the calls under way, and frees the worker and the device. Your own GPUDevice lives on. */
  close(): void;
}
