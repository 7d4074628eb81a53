import type { Attempt, Complex } from "../../module/lab";
import { type Child, h, numberCell, table } from "../dom";
import { roundoffs } from "../text";
import { isReal, resultCells, stepsOff, verdictTag } from "./classes";

export const isJudged = (attempt: Attempt) => attempt.class !== "special" && attempt.class !== "undecided";

/** The cells that follow a result's name in `resultsTable`. */
export function judgedCells(attempt: Attempt): Child {
  return [
    resultCells(attempt),
    h("td", {}, verdictTag(attempt)),
    numberCell(stepsOff(attempt)),
    numberCell(isJudged(attempt) ? roundoffs(attempt.normwise) : "–"),
  ];
}

export function partHeadings(value: Complex | undefined): string[] {
  return value && isReal(value) ? ["Result"] : ["Real part", "Imaginary part"];
}

/** Results under the correct one, which may be undecided. `subject` heads the column of their names. */
export function resultsTable(
  subject: string,
  exact: Complex | undefined,
  rows: Child,
  parts = partHeadings(exact),
): HTMLElement {
  const truth = h(
    "tr",
    { class: "truth" },
    h("th", { scope: "row" }, "Correct"),
    exact
      ? [exact.re, exact.im].slice(0, parts.length).map((part) => h("td", { class: "digits" }, part.text))
      : h("td", { colspan: parts.length }, "undecided"),
    h("td", { colspan: 3 }),
  );
  const headings = [subject, ...parts, "Class", "#Steps off", "#Normwise"];
  return h("div", { class: "results" }, table("Results", headings, [truth, rows]));
}
