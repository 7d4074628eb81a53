export type Format = "e4m3" | "e5m2" | "f16" | "bf16" | "f32" | "f64";

/** How each operation rounds. All but `hardware` give the same bits on every device. */
export type Arithmetic = "ieee" | "ftz" | "fma" | "ftz+fma" | "hardware";

/** The kind of error that a result has, by its worse part. */
export type ErrorClass = "exact" | "close" | "wrong" | "underflow" | "overflow" | "nan" | "special";

/** A 64-bit integer in decimal, since a number could not hold it. */
export type Uint64 = string;

/** One value of a format, written three ways. */
export interface Real {
  /** The shortest decimal that reads back to the same bits. */
  text: string;
  hex: string;
  bits: string;
}

export interface Complex {
  text: string;
  hex: string;
  re: Real;
  im: Real;
}

/** How far a result is from the correctly rounded quotient. */
export interface Verdict {
  class: ErrorClass;
  steps: Uint64;
  /** |ẑ − z| / |z| in roundoffs; null if it is infinite. */
  normwise: number | null;
  /** For the class `special`: the rule of C Annex G that applies, and whether the result keeps it. */
  rule?: string;
  conforms?: boolean;
}

export interface Device {
  name: string;
  /** Absent on the CPU. */
  adapter?: { name: string; software: boolean; shaderF16: boolean };
  /** Why the lab is on the CPU although WebGPU was asked for. */
  fallback?: string;
  /** The fallback is from an adapter that was in use, and failed. */
  failed?: boolean;
}

/** What a library's name stood for. It is absent for a scheme that was asked for by its own name. */
export interface Origin {
  /** With its version. */
  library?: string;
  scheme?: string;
  arithmetic?: Arithmetic;
}

/** What a study ran under: `mixed` if its libraries differ, and then its other schemes ran under `ieee`. */
export type SharedArithmetic = Arithmetic | "mixed";
