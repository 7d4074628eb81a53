import type { Format, Viewport } from "../module/lab";
import { formats } from "../module/types/lists";
import { arithmeticNamed, formatNamed, hasCensus } from "./formats";
import { fromVersion1 } from "./link-v1";
import { initial, mostRewrites, type State, viewNames } from "./state";
import { count } from "./text";
import { exhibitNames, lessonNames, lessonSettings, termKinds } from "./tour/settings";

const version = "2";
export const longestLink = 200_000;
const mostItems = 32;

/** How one field is written in a link. `read` gives undefined for text that is not what it `expects`. */
interface Codec<T> {
  expects: string;
  read(text: string): T | undefined;
  write(value: T): string;
}

function oneOf<T extends string>(choices: readonly T[]): Codec<T> {
  return {
    expects: `one of ${choices.filter(Boolean).join(", ")}`,
    read: (text) => choices.find((c) => c === text),
    write: String,
  };
}

const anyFormat: Codec<Format> = {
  expects: `one of ${formats.join(", ")}, or another format, such as e3m2 or tf32`,
  read: formatNamed,
  write: String,
};

/** Text whose meaning the lab checks. */
const anyText: Codec<string> = { expects: "text", read: String, write: String };

const positiveInteger: Codec<number> = {
  expects: "a whole number above 0",
  read: (text) => (Number.isSafeInteger(Number(text)) && Number(text) > 0 ? Number(text) : undefined),
  write: String,
};

const names: Codec<string[]> = {
  expects: `at most ${mostItems} names with commas between`,
  read(text) {
    const distinct = new Set(text.split(",").map((name) => name.trim()));
    distinct.delete("");
    return distinct.size <= mostItems ? [...distinct] : undefined;
  },
  write: (value) => value.join(","),
};

/** A formula may hold any other mark that could stand between two. */
const lines: Codec<string[]> = {
  expects: `at most ${mostRewrites} formulas, each on a line`,
  read(text) {
    const all = text.split("\n").filter(Boolean);
    return all.length <= mostRewrites ? all : undefined;
  },
  write: (value) => value.filter(Boolean).join("\n"),
};

/** A comma may be within a value, as in (1,2). */
const assignments: Codec<Record<string, string>> = {
  expects: `at most ${mostItems} values with semicolons between, such as a=1;b=2`,
  read(text) {
    const pairs = text
      .split(";")
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/s));
    const isProper = pairs.length <= mostItems && pairs.every((pair) => pair.length > 1);
    return isProper ? Object.fromEntries(pairs.map(([name = "", value = ""]) => [name.trim(), value])) : undefined;
  },
  write: (value) =>
    Object.entries(value)
      .map(([name, text]) => `${name}=${text.replaceAll(";", ",")}`)
      .join(";"),
};

const rectangle: Codec<Viewport | null> = {
  expects: "four numbers: left, right, bottom, top",
  read(text) {
    const [left = NaN, right = NaN, bottom = NaN, top = NaN, ...extra] = text
      .split(",")
      .map((edge) => (edge.trim() ? Number(edge) : NaN));
    const proper = [right - left, top - bottom].every((side) => side > 0 && Number.isFinite(side));
    return proper && extra.length === 0 ? { left, right, bottom, top } : undefined;
  },
  write: (value) => (value ? [value.left, value.right, value.bottom, value.top].join(",") : ""),
};

const codecs: { [Field in keyof State]: Codec<State[Field]> } = {
  view: oneOf(viewNames),
  embed: oneOf(["view", "figure", ""]),
  theme: oneOf(["light", "dark", ""]),
  device: oneOf(["auto", "cpu"]),
  subject: anyText,
  real: names,
  also: lines,
  tier: oneOf(["precise", "fast"]),
  slash: anyText,
  at: assignments,
  ranges: assignments,
  format: anyFormat,
  arithmetic: {
    expects: "ieee, hardware, or modifiers joined by +, such as ftz+up",
    read: arithmeticNamed,
    write: String,
  },
  schemes: names,
  detail: anyText,
  map: oneOf(["magnitudes", "plane", "parts", "whole"]),
  picture: oneOf(["errors", "values", "both", "image"]),
  vary: anyText,
  fixed: anyText,
  viewport: rectangle,
  against: anyText,
  grid: oneOf(["cartesian", "polar", "horizontal", "vertical", "curves"]),
  curves: lines,
  region: assignments,
  dividend: anyText,
  divisor: anyText,
  given: anyText,
  language: oneOf(["go", "c++", "python", "wgsl", "glsl", "c"]),
  lesson: oneOf(lessonNames),
  exhibit: oneOf(exhibitNames),
  terms: oneOf(termKinds),
  formatsOf: anyText,
  scale: anyText,
  basins: rectangle,
  start: anyText,
  distribution: anyText,
  samples: positiveInteger,
  seed: anyText,
  low: anyText,
  high: anyText,
  from: anyText,
  to: anyText,
  tries: anyText,
  censusFormat: {
    expects: "a format of up to 8 bits",
    read: (text) => [formatNamed(text)].find((format) => format && hasCensus(format)),
    write: String,
  },
  search: anyText,
  timedOperands: anyText,
  timedFunctions: anyText,
  auditFormat: { ...anyFormat, read: (text) => (text === "" ? "" : formatNamed(text)) },
  measure: oneOf(["normwise", "part"]),
  tolerance: anyText,
  columns: anyText,
  decimal: oneOf(["point", "comma", ""]),
  drawer: oneOf(["editor", ""]),
  base: anyText,
  source: anyText,
  entry: anyText,
};

const fields = Object.keys(codecs) as (keyof State)[];

function written<Field extends keyof State>(state: State, field: Field): string {
  return codecs[field].write(state[field]);
}

/** What a link need not say. In the tour that is the state in which its lesson begins. */
function defaults({ view, lesson = initial.lesson }: Partial<State>): State {
  return view === "tour" ? { ...initial, ...lessonSettings[lesson] } : initial;
}

/** Writes a state as a URL's fragment, which browsers never send to a server. */
export function toLink(state: State): string {
  const changed = fields.filter((field) => written(state, field) !== written(defaults(state), field));
  const pairs = changed.map((field) => `&${field}=${encodeURIComponent(written(state, field).toWellFormed())}`);
  return `#v=${version}${pairs.join("").replaceAll("%2C", ",")}`;
}

/** Reads a fragment. What cannot be read keeps its initial value, and gets a complaint. */
export function fromLink(fragment: string): { state: State; complaints: string[] } {
  const state = { ...initial };
  if (fragment.length > longestLink) {
    return { state, complaints: [`this link is longer than ${count(longestLink)} characters, so it was not read`] };
  }
  // A + that someone typed, in 1+2i or ftz+fma, is a plus and no space.
  const pairs = new URLSearchParams(fragment.replace(/^#/, "").replaceAll("+", "%2B"));
  const given = pairs.get("v") ?? "1";
  if (given === "1") fromVersion1(pairs);
  else if (given !== version) {
    const complaint = `this link is of version ${quoted(given)}, and this page reads those up to ${version}`;
    return { state, complaints: [complaint] };
  }
  pairs.delete("v");
  const read: Partial<State> = {};
  const complaints = [...pairs].flatMap(([name, text]) => {
    const field = fields.find((known) => known === name);
    return field ? readInto(read, field, text) : [`the link's ${quoted(name)} is no setting of this page`];
  });
  return { state: { ...defaults(read), ...read }, complaints };
}

function readInto<Field extends keyof State>(state: Partial<State>, field: Field, text: string): string[] {
  const value = codecs[field].read(text);
  if (value === undefined) return [`the link's ${field} is ${quoted(text)}, and should be ${codecs[field].expects}`];
  state[field] = value;
  return [];
}

function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
