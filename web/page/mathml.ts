import type { Term as SetTerm } from "../module/lab";

export type Term = Element | string;

function node(tag: string, ...children: Term[]): Element {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

function token(text: string): Element {
  if (text.endsWith("²")) return node("msup", token(text.slice(0, -1)), node("mn", "2"));
  if (/\p{L}/u.test(text)) return node("mi", text);
  if (/\d/.test(text)) return node("mn", text);
  const operator = node(text === "|" || text === "/" ? "mi" : "mo", text);
  operator.setAttribute("stretchy", "false");
  return operator;
}

/** In text, each letter is a variable, and ² squares the letter before it. */
export function row(...terms: Term[]): Element {
  const tokens = (text: string) => text.match(/\p{L}²?|[\d.]+|\S/gu)?.map(token) ?? [];
  return node("mrow", ...terms.flatMap((term) => (typeof term === "string" ? tokens(term) : term)));
}

export function over(numerator: Term | Term[], denominator: Term | Term[]): Element {
  return node("mfrac", row(...[numerator].flat()), row(...[denominator].flat()));
}

export function root(radicand: Term): Element {
  return node("msqrt", row(radicand));
}

export function raised(base: string, exponent: string): Element {
  return node("msup", token(base), row(exponent));
}

/** The name of a function, upright and set off from its neighbours. */
export function named(name: string): Element {
  const operator = node("mo", name);
  for (const side of ["lspace", "rspace"]) operator.setAttribute(side, "0.17em");
  return operator;
}

/** The gap between two formulas on one line. */
export function space(): Element {
  const gap = node("mspace");
  gap.setAttribute("width", "1em");
  return gap;
}

/** A formula within a sentence. */
export function math(...terms: Term[]): Element {
  return node("math", row(...terms));
}

/** A formula on a line of its own. */
export function display(...terms: Term[]): Element {
  const element = math(...terms);
  element.setAttribute("display", "block");
  return element;
}

/** A formula as the lab has set it: its definitions, and then its value. */
export function typeset(lines: SetTerm[]): Element[] {
  const made = ({ tag, text = "", terms = [] }: SetTerm): Element => node(tag, text, ...terms.map(made));
  return lines.map((line) => {
    const element = node("math", made(line));
    element.setAttribute("displaystyle", "true");
    return element;
  });
}
