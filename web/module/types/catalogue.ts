import type { Arithmetic, Format } from "./basics";

export interface Library {
  name: string;
  version: string;
  /** The device, precision or option that this entry is limited to. */
  where?: string;
  scheme: string;
  /** The arithmetic under which the scheme gives its bits; absent for `ieee`. */
  arithmetic?: Arithmetic;
  /** That in f64, where it differs. */
  arithmeticF64?: Arithmetic;
  /** Those in which the scheme is the library's division. */
  formats: Format[];
  /** Whether the running library gave the scheme's bits, or only its source was read. */
  checked: "running" | "source";
  aliases: string[] | null;
  note?: string;
}

export interface Scheme {
  name: string;
  function: string;
  file: string;
  summary: string;
  formula: string;
  source: string;
  promise: string;
  formats: Format[];
  libraries: Library[] | null;
  /** The operations on an ordinary operand, in words. */
  costs: Partial<Record<Format, string>>;
  /** Set when the scheme was found by a library's name: which version and device it stands for. */
  note?: string;
  /** That name, unless it is the scheme's own too. */
  alias?: string;
}

export interface Distribution {
  name: string;
  summary: string;
}

export interface Catalogue {
  schemes: Scheme[];
  distributions: Distribution[];
}
