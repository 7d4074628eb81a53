import type { Repeated } from "./api.js";

const arrayClasses = { Float64Array, Float32Array, Uint32Array, Uint16Array, Uint8Array, Int32Array };

/** Results as they cross from Go: the class of each, and its memory by index. */
export interface TypedArrays {
  classes: (keyof typeof arrayClasses)[];
  [index: number]: ArrayBuffer;
}

/** The name of a built-in class, also of a value from another frame. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function asScalar(value: unknown): Float64Array | undefined {
  if (typeof value === "number") return Float64Array.of(value);
  const isPair = Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number");
  return isPair ? Float64Array.from(value) : undefined;
}

function bytesOf(view: ArrayBufferView, forWorker: boolean): Uint8Array {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  // A message would copy all of the memory that a subarray lies in.
  return forWorker && view.byteLength < view.buffer.byteLength ? bytes.slice() : bytes;
}

function classifyOne(value: unknown, index: number, forWorker: boolean): [string, unknown] {
  const scalar = asScalar(value);
  const name = classOf(value);
  if (scalar) return ["scalar", bytesOf(scalar, forWorker)];
  if (ArrayBuffer.isView(value) && name in arrayClasses) return [name, bytesOf(value, forWorker)];
  if (typeof value === "string") return ["string", value];
  if (name === "GPUBuffer") return [name, value];
  const known = Object.keys(arrayClasses).join(", ");
  throw new TypeError(
    `argument ${index + 1} is of the type ${name}; pass a number, a pair [re, im] or one of ${known}`,
  );
}

/** An array or a buffer that `repeat` has marked. */
export class Repeating<A> implements Repeated<A> {
  readonly repeated: A;
  readonly length: number | undefined;

  constructor(repeated: A, length: number | undefined) {
    const name = classOf(repeated);
    if (name !== "GPUBuffer" && !ArrayBuffer.isView(repeated)) {
      throw new TypeError(`repeat takes a typed array or a GPUBuffer, and nothing of the type ${name}`);
    }
    if (name !== "GPUBuffer" && length !== undefined) {
      throw new TypeError("the length of a repeat is for a GPUBuffer; of a typed array, pass a subarray");
    }
    checkOptions({ length }, "length");
    this.repeated = repeated;
    this.length = length;
  }
}

/** Sorts a caller's arguments for the crossing. Whether they suit the function is for Go to say. */
export function classify(values: readonly unknown[], forWorker: boolean) {
  if (!Array.isArray(values)) throw new TypeError("the arguments must be in a list, as in [x] or [x, y]");
  const described = Array.from(values, (value, index) =>
    classifyOne(value instanceof Repeating ? value.repeated : value, index, forWorker),
  );
  return {
    classes: described.map(([name]) => name),
    repeats: values.map((value) => (value instanceof Repeating ? { length: value.length } : null)),
    attachment: described.map(([, value]) => value),
  };
}

/** Views results as typed arrays, without a copy. */
export function viewsOf(results: TypedArrays): ArrayLike<number>[] {
  return results.classes.map((name, index) => new arrayClasses[name](results[index] as ArrayBuffer));
}

/** Refuses an option that is not among `names`, since a misspelt one would change the answer in silence. */
export function checkOptions<Options extends object>(options: Options, ...names: (keyof Options & string)[]): void {
  if (classOf(options) !== "Object") throw new TypeError(`the options must be an object, with ${names.join(", ")}`);
  const unknown = Object.keys(options).find((name) => !names.some((known) => known === name));
  if (unknown !== undefined) throw new TypeError(`there is no option "${unknown}"; there are ${names.join(", ")}`);
  // JSON would turn NaN into null, which stands for no length at all.
  const length: unknown = Reflect.get(options, "length");
  if (length !== undefined && !Number.isSafeInteger(length)) {
    throw new TypeError(`the length must be a whole number, not ${length}`);
  }
  const real: unknown = Reflect.get(options, "real") ?? [];
  if (!Array.isArray(real) || real.some((name) => typeof name !== "string")) {
    throw new TypeError('the option real must be a list of names, as in ["x", "y"]');
  }
}

/** Whether a value is an object literal, and not an array or an instance of a class. */
export function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Writes a variable's value as the lab reads it. */
export function literalOf(name: string, value: unknown): string {
  const text = (x: number) => (Object.is(x, -0) ? "-0" : String(x));
  if (typeof value === "string") return value;
  if (typeof value === "number") return text(value);
  if (Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number"))
    return `(${value.map(text).join(",")})`;
  throw new TypeError(`the value of ${name} must be a number, [re, im], or text such as "1e30+2i"`);
}
