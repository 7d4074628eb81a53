import type { Arithmetic, Format, Lab, Library } from "../module/lab";
import type { App } from "./app";
import { initial, type State } from "./state";

/** A name as the lab compares it. */
export const folded = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");

/** The library that a name stands for. A scheme's own name stands for the bare scheme. */
export function libraryNamed({ catalogue: { schemes } }: App, name: string): Library | undefined {
  const isIt = (other: string) => folded(other) === folded(name);
  if (schemes.some((scheme) => isIt(scheme.name))) return undefined;
  return schemes.flatMap((scheme) => scheme.libraries ?? []).find((library) => library.aliases?.some(isIt));
}

export function arithmeticOf(library: Library, format: Format): Arithmetic {
  return (format === "f64" && library.arithmeticF64) || (library.arithmetic ?? "ieee");
}

/** The arithmetic that a scheme or a library runs under in a state. */
export function arithmeticFor(app: App, name: string, { arithmetic, format }: State): Arithmetic {
  const library = libraryNamed(app, name);
  return chosenArithmetic(arithmetic) ?? (library ? arithmeticOf(library, format) : arithmetic);
}

export function titleOf({ name, version, where }: Library): string {
  return `${name} ${version}${where ? ` (${where})` : ""}`;
}

/** An arithmetic that nobody has chosen is left to the lab, so that a library's name brings its own. */
export function chosenArithmetic<T>(arithmetic: T): T | undefined {
  return arithmetic === initial.arithmetic ? undefined : arithmetic;
}

export function withOwnArithmetics(lab: Lab): App["lab"] {
  return {
    call(method, request, options) {
      const arithmetic = "arithmetic" in request && { arithmetic: chosenArithmetic(request.arithmetic) };
      return lab.call(method, { ...request, ...arithmetic }, options);
    },
  };
}
