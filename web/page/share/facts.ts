import type { Bounds, Origin, Real, Sampling, Scene, SchemeUnder, Subject, UlpsRange } from "../../module/lab";
import { counted } from "../text";

/** What requests and reports have in common. Any of them can be passed for it. */
interface Study
  extends Subject,
    Omit<Scene, "format" | "fixed">,
    Omit<Sampling, "seed" | "low" | "high" | "fixed" | "ranges"> {
  scheme?: string;
  candidate?: string;
  schemes?: (string | (Study & Origin & { name: string }))[];
  against?: SchemeUnder & { candidate?: string };
  function?: string;
  format?: string;
  arithmetic?: string;
  device?: string;
  samples?: number;
  sampling?: Sampling;
  low?: string | Real;
  high?: string | Real;
  ranges?: Sampling["ranges"] | UlpsRange[];
  fixed?: string | Sampling["fixed"];
  dividend?: Literal;
  divisor?: Literal;
  arguments?: { name: string; text: string }[] | Record<string, string>;
  scale?: string;
  z?: Literal;
}

type Literal = string | { text: string };

/** What a table or a figure is of, by the names of the columns that say so. */
export type Facts = Record<string, string | number | undefined>;

const studies = new WeakMap<Element, Study[]>();

/** Says what all that `element` holds is of: requests, reports, or a part of one such as `{ scheme }`. */
export function about<Shown extends Element>(element: Shown, ...results: unknown[]): Shown {
  studies.set(
    element,
    results.filter((result): result is Study => typeof result === "object" && result !== null),
  );
  element.setAttribute("data-about", "");
  return element;
}

/** The same, for a task's key: a request as JSON, by itself or as `requestKey` wraps it. */
export function aboutKey(element: Element, key: string): void {
  try {
    about(element, [JSON.parse(key)].flat()[0]);
  } catch {
    // Other keys are plain words, and say nothing.
    about(element);
  }
}

/** Of several reports, such as an audit's in two formats, only what they agree on is true of all their tables. */
function agreed([first = {}, ...others]: Study[]): Study {
  const isShared = ([name, value]: [string, unknown]) =>
    value !== undefined &&
    others.every((other) => JSON.stringify(other[name as keyof Study]) === JSON.stringify(value));
  return Object.fromEntries(Object.entries(first).filter(isShared));
}

/** The studies around an element, of which a nearer one has the last word. */
function studyOf(element: Element): Study {
  const task = element.closest(".task-result");
  const around: Element[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    // A task has one report, which may be attached to a table beside this one.
    const beside = at === task && task.querySelector("[data-about][data-offers]");
    around.unshift(at, ...(beside && !element.closest("[data-about][data-offers]") ? [beside] : []));
  }
  const candidate = element.closest<HTMLElement>("[data-scheme]")?.dataset.scheme;
  return Object.assign({}, ...around.map((at) => agreed(studies.get(at) ?? [])), candidate && { candidate });
}

const textOf = (value: Literal | undefined) => (typeof value === "object" ? value.text : value);

function rangesOf({ ranges = {} }: Study): string {
  const range = (name: string, { low, high }: Bounds | UlpsRange = {}) =>
    `${name}=${textOf(low) ?? ""}:${textOf(high) ?? ""}`;
  return Array.isArray(ranges)
    ? ranges.map((each) => range(each.argument, each)).join(", ")
    : Object.entries(ranges)
        .map(([name, bounds]) => range(name, bounds))
        .join(", ");
}

function fixedOf({ fixed, arguments: point }: Study): string | undefined {
  if (typeof fixed === "string") return fixed;
  const values = Array.isArray(point)
    ? point.map(({ name, text }) => [name, text])
    : Object.entries(point ?? fixed ?? {});
  return values.map((pair) => pair.join("=")).join(", ");
}

/** What an element is of. A row that has the name of one of the study's schemes is of that scheme. */
export function factsOf(element: Element, rowName?: string): Facts {
  const whole = studyOf(element);
  const schemes = (whole.schemes ?? []).map((each) => (typeof each === "string" ? { name: each } : each));
  const name = whole.candidate || whole.scheme || rowName;
  const own: (Study & { name: string }) | undefined =
    schemes.find((each) => each.name === name) ?? (schemes.length === 1 ? schemes[0] : undefined);
  const study: Study = { ...whole, ...whole.sampling, ...agreed(own ? [own] : []) };
  const subject = [study.subject, study.function].find((each) => each && each !== "division");
  const scheme = whole.candidate || whole.scheme || own?.candidate || own?.name;
  // Of a subject that is not division, a request's scheme is the one that does its "/".
  const slashes = [own?.scheme, whole.scheme, whole.schemes?.find((each) => typeof each === "string")];
  const facts: Facts = {
    scheme,
    subject: subject || (whole.schemes || whole.function || whole.divisor ? "division" : undefined),
    real_variables: study.real?.join(", "),
    tier: subject && study.tier,
    division_by: subject && slashes.find((each) => each && each !== scheme),
    format: study.format,
    arithmetic: study.arithmetic,
    against_scheme: study.against?.candidate ?? study.against?.scheme,
    against_arithmetic: study.against && (study.against.arithmetic ?? "ieee"),
    distribution: study.distribution,
    range_low: textOf(study.low),
    range_high: textOf(study.high),
    ranges: rangesOf(study),
    view: study.view,
    vary: study.vary,
    fixed: fixedOf(study),
    dividend: subject ? undefined : textOf(study.dividend),
    divisor: subject ? undefined : textOf(study.divisor),
    scale: study.scale,
    start: textOf(study.z),
    viewport_left: study.viewport?.left,
    viewport_right: study.viewport?.right,
    viewport_bottom: study.viewport?.bottom,
    viewport_top: study.viewport?.top,
    width: study.width,
    height: study.height,
    samples: study.samples,
    seed: study.seed,
    device: study.device,
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined && value !== ""));
}

/** The same facts as a sentence, for a picture's caption. */
export function inWords(facts: Facts): string {
  const say = (name: string, before = "", after = "") => (name in facts ? `${before}${facts[name]}${after}` : "");
  const clauses = [
    [
      facts.dividend ? `(${facts.dividend}) / (${facts.divisor})` : say("subject"),
      facts.scheme === facts.subject ? "" : say("scheme", "by "),
      say("format", "in "),
      say("arithmetic", "under ", " arithmetic"),
    ],
    [say("tier", "the ", " tier")],
    [say("division_by", "quotients by ")],
    [say("fixed", "at ")],
    [
      facts.samples ? counted(Number(facts.samples), "sample") : "",
      say("distribution", "of “", "”"),
      say("range_low", "from "),
      say("range_high", "to "),
    ],
    [say("ranges")],
    [say("seed", "seed ")],
    [say("device", "on ")],
  ].flatMap((words) => words.filter(Boolean).join(" ") || []);
  return `Computed by Argand${clauses.length > 0 ? ": " : ""}${clauses.join(", ")}.`;
}
