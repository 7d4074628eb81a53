import type { Attempt, Complex, Counts, ErrorClass, LegendEntry, PartError, Verdict } from "../../module/lab";
import { type Child, h, shareOf } from "../dom";
import { count, counted } from "../text";

/** The classes of ordinary operands, best first. */
export const judgedClasses = ["exact", "close", "wrong", "underflow", "overflow", "nan"] as const;
export const countedClasses = [...judgedClasses, "special"] as const;

/** Gives the styles the lab's colours, as --exact, --close and so on. */
export function applyClassColours(legend: LegendEntry[]): void {
  for (const entry of legend) document.documentElement.style.setProperty(`--${entry.name}`, colourOf(entry));
}

export function colourOf({ light, dark }: LegendEntry): string {
  return `light-dark(${light}, ${dark})`;
}

export function swatch(colour: string): HTMLElement {
  return h("i", { class: "swatch", style: `background: ${colour}` });
}

export function classTag(name: ErrorClass): HTMLElement {
  return h("span", { class: "class" }, swatch(`var(--${name})`), name);
}

/** The class of a result or, for a special operand, whether it keeps C Annex G. */
export function verdictTag(verdict: Verdict): Child {
  return [
    classTag(verdict.class),
    verdict.class === "special" &&
      verdict.rule &&
      h("small", {}, verdict.conforms ? " · as Annex G" : " · not as Annex G"),
  ];
}

/** The distance from the correctly rounded value, where there is one. */
export function stepsOff(verdict: Verdict): string {
  return ["nan", "special", "undecided"].includes(verdict.class) ? "–" : count(BigInt(verdict.steps));
}

/** One bar of a scheme's classes, the worst first, so that failures line up at the left. */
export function classBar(counts: Counts): HTMLElement {
  const total = judgedClasses.reduce((sum, name) => sum + counts[name], 0);
  const present = judgedClasses.filter((name) => counts[name] > 0).reverse();
  const label = (name: (typeof present)[number]) => `${name}: ${counted(counts[name], "quotient")}`;
  return h(
    "div",
    { class: "bar", role: "img", "aria-label": present.map(label).join("; ") },
    present.map((name) =>
      h("i", { title: label(name), style: `width: ${shareOf(counts[name] / total)}; background: var(--${name})` }),
    ),
  );
}

/** One part of a result, with its wrong digits marked. */
export function markedDigits(part: PartError): Child {
  return [part.right, part.wrong && h("mark", {}, part.wrong), part.tail];
}

/** A real value is written as its real part alone. */
export const isReal = ({ text, re }: Complex) => text === re.text;

export function resultCells({ result, re, im }: Attempt): Child {
  return (isReal(result) ? [re] : [re, im]).map((part) => h("td", { class: "digits" }, markedDigits(part)));
}
