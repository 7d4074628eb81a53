import type { Viewport } from "../module/lab";
import { arithmetics, byteFormats, formats } from "../module/types/lists";
import { formulas } from "./pictures/formulas";
import { initial, type State, viewNames } from "./state";
import { count } from "./text";
import { exhibitNames, lessonNames, lessonSettings } from "./tour/settings";

const version = "1";
export const longestLink = 200_000;
const mostSchemes = 32;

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

/** Text whose meaning the lab checks. */
const anyText: Codec<string> = { expects: "text", read: String, write: String };

const positiveInteger: Codec<number> = {
  expects: "a whole number above 0",
  read: (text) => (Number.isSafeInteger(Number(text)) && Number(text) > 0 ? Number(text) : undefined),
  write: String,
};

const names: Codec<string[]> = {
  expects: `at most ${mostSchemes} names with commas between`,
  read(text) {
    const distinct = new Set(text.split(",").map((name) => name.trim()));
    distinct.delete("");
    return distinct.size <= mostSchemes ? [...distinct] : undefined;
  },
  write: (value) => value.join(","),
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
  format: oneOf(formats),
  arithmetic: oneOf(arithmetics),
  schemes: names,
  detail: anyText,
  map: oneOf(["magnitudes", "plane", "parts"]),
  vary: oneOf(["divisor", "dividend"]),
  fixed: anyText,
  viewport: rectangle,
  against: anyText,
  dividend: anyText,
  divisor: anyText,
  pictured: oneOf(Object.keys(formulas)),
  exponent: anyText,
  axes: oneOf(["linear", "logarithmic"]),
  language: oneOf(["go", "c++", "python", "wgsl"]),
  lesson: oneOf(lessonNames),
  exhibit: oneOf(exhibitNames),
  plane: rectangle,
  point: anyText,
  formatsOf: anyText,
  scale: anyText,
  basins: rectangle,
  start: anyText,
  distribution: anyText,
  samples: positiveInteger,
  seed: anyText,
  low: anyText,
  high: anyText,
  function: anyText,
  tier: oneOf(["precise", "fast"]),
  from: anyText,
  to: anyText,
  tries: anyText,
  censusFormat: oneOf(byteFormats),
  search: anyText,
  timedOperands: anyText,
  timedFunctions: anyText,
  auditFormat: oneOf([...formats, ""]),
  measure: oneOf(["normwise", "part"]),
  tolerance: anyText,
  columns: anyText,
  decimal: oneOf(["point", "comma", ""]),
  base: anyText,
  source: anyText,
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
  const given = pairs.get("v") ?? version;
  if (given !== version) {
    return { state, complaints: [`this link is of version ${quoted(given)}, and this page reads version ${version}`] };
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
