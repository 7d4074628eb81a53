import type { Case, Report } from "../../module/lab";
import { type App, linkTo } from "../app";
import type { State } from "../state";
import { givenResult } from "../state";

/** Where a subject was computed: the operands of a division, or else the variables. */
export interface Point {
  dividend?: { text: string };
  divisor?: { text: string };
  arguments?: { name: string; text: string }[];
}

export function pointInWords({ dividend, divisor, arguments: values }: Point): string {
  return values?.map(({ name, text }) => `${name} = ${text}`).join(", ") ?? `(${dividend?.text}) / (${divisor?.text})`;
}

/** What the inspector is to show of a case: a candidate's work, or the result that the user gave. */
export function focusOn(candidate: string | undefined, { result }: Case): Partial<State> {
  return candidate === undefined ? { detail: givenResult, given: result.text } : { detail: candidate };
}

/** A link that opens a point in the inspector, in a report's format and arithmetic. */
export function caseLink(
  { store }: App,
  { format, arithmetic }: Pick<Report, "format" | "arithmetic">,
  point: Point,
  focus: Partial<State>,
  label = pointInWords(point),
): HTMLElement {
  const place = point.arguments
    ? { at: Object.fromEntries(point.arguments.map(({ name, text }) => [name, text])) }
    : { subject: "", real: [], also: [], dividend: point.dividend?.text, divisor: point.divisor?.text };
  const under = arithmetic === "mixed" ? "ieee" : arithmetic;
  return linkTo(
    store,
    { view: "inspect", format, arithmetic: under, ...place, given: "", against: "", ...focus },
    label,
  );
}
