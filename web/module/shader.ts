// The hand-written half of "argand/wgsl", all of it promised. wgsl/internal/javascript writes the functions.

declare const opaque: unique symbol;

/** One of Argand's WGSL functions, for `link`. */
export interface WgslFunction {
  readonly [opaque]: never;
}

/** What a WgslFunction is. Plain arrays let any bundler drop those that nothing imports. */
type Declaration = readonly [text: string, ...needs: Declaration[]];

/**
 * Returns WGSL that declares the functions and, once each, all that they need. A shader calls each by its name here
 * with `argand_` in front. Link all of a shader's functions in one call.
 */
export function link(...functions: readonly WgslFunction[]): string {
  const linked = new Set<Declaration>();
  const add = (declaration: Declaration) => {
    if (linked.has(declaration)) return;
    const [, ...needs] = declaration;
    needs.forEach(add);
    linked.add(declaration);
  };
  functions.forEach((candidate: unknown, index) => {
    if (!isDeclaration(candidate)) {
      throw new TypeError(`argument ${index + 1} of link is not a function imported from "argand/wgsl"`);
    }
    add(candidate);
  });
  return `${["// Argand (MIT licence).", ...Array.from(linked, ([text]) => text)].join("\n\n")}\n`;
}

function isDeclaration(value: unknown): value is Declaration {
  return Array.isArray(value) && typeof value[0] === "string" && /^fn argand_/m.test(value[0]);
}

/** Returns the words of an `array<vec2u>` that holds these values as f64. */
export function packF64(values: ArrayLike<number>): Uint32Array<ArrayBuffer> {
  return new Uint32Array(Float64Array.from(values).buffer);
}

/** Returns the words of an `array<vec4u>` that holds these real and imaginary parts as complex128. */
export function packComplex128(re: ArrayLike<number>, im: ArrayLike<number>): Uint32Array<ArrayBuffer> {
  if (re.length !== im.length) {
    throw new RangeError(`there are ${re.length} real parts and ${im.length} imaginary parts`);
  }
  const parts = new Float64Array(2 * re.length);
  for (let i = 0; i < re.length; i++) {
    parts[2 * i] = re[i] as number;
    parts[2 * i + 1] = im[i] as number;
  }
  return new Uint32Array(parts.buffer);
}

/** Reads an `array<vec2u>` as f64. The result is a copy, so it outlives `unmap`. */
export function unpackF64(data: ArrayBuffer | ArrayBufferView): Float64Array<ArrayBuffer> {
  requireWhole(data, 8, "an f64");
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  return new Float64Array(bytes.slice().buffer);
}

/** Reads an `array<vec4u>` as complex128. The results are copies, so they outlive `unmap`. */
export function unpackComplex128(data: ArrayBuffer | ArrayBufferView): {
  re: Float64Array<ArrayBuffer>;
  im: Float64Array<ArrayBuffer>;
} {
  requireWhole(data, 16, "a complex128");
  const parts = unpackF64(data);
  return { re: parts.filter((_, i) => i % 2 === 0), im: parts.filter((_, i) => i % 2 === 1) };
}

function requireWhole({ byteLength }: { byteLength?: number }, size: number, element: string): void {
  if (byteLength === undefined) throw new TypeError("the data must be an ArrayBuffer or a typed array");
  if (byteLength % size !== 0)
    throw new RangeError(`${element} is ${size} bytes, and ${byteLength} is not a multiple of that`);
}

/** Returns a WGSL expression, a `vec2u`, for an f64 constant. */
export function f64Literal(value: number): string {
  const words = Array.from(packF64([value]), (word) => `0x${word.toString(16)}u`);
  return `vec2u(${words.join(", ")})`;
}
