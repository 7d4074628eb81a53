import type { Budget, Derivatives, Sums, Trend } from "../../module/lab";
import { type Child, h, numberCell, table } from "../dom";
import { asTable } from "../parts/as-table";
import { plot, type Series } from "../parts/plot";
import type { State } from "../state";
import { roundoffs, withMinus } from "../text";
import { code, figure, size } from "./lesson";
import type { TermKind } from "./settings";

const digits = (text: string) => h("td", { class: "digits" }, text);
const heading = (...words: Child[]) => h("th", { scope: "row" }, words);

function trendFigure(title: string, { x, y, lines, guide }: Trend, guideName: string, caption: Child): HTMLElement {
  const series: Series[] = [
    // A compensated sum is often the exact one, and both should show.
    ...lines.map(({ name, path }): Series => ({ name, paths: [path], kind: name === "exact" ? "dots" : "line" })),
    { name: guideName, paths: [guide], kind: "dashed", colour: "faint" },
  ];
  const rows = lines[0]?.points.map(({ at }, i) =>
    h(
      "tr",
      {},
      heading(at),
      lines.map(({ points }) => [digits(points[i]?.result ?? ""), numberCell(withMinus(points[i]?.error ?? ""))]),
    ),
  );
  return h(
    "div",
    {},
    plot({ title, x, y, series }),
    h("p", { class: "caption" }, caption, " An error that is off the scale, such as 0, is drawn on the edge."),
    asTable(title, [x.label, ...lines.flatMap(({ name }) => [name, "#Error"])], rows),
  );
}

export function derivativesFigure(trend: Derivatives, format: string): HTMLElement {
  const caption = ["The true derivative is ", figure(trend.true), `. Every operation is rounded to ${format}, `];
  const roundoff = ["whose roundoff u is ", figure(trend.roundoff), "."];
  return trendFigure(`The error of three derivatives in ${format}`, trend, "u", [caption, roundoff]);
}

export const termLabels: Record<TermKind, string> = {
  positive: "random, from 0 to 1",
  tenths: "0.1, 0.1, 0.1, …",
  harmonic: "1, 1/2, 1/3, …",
  signed: "random, from −1 to 1",
  cancelling: "large ones that cancel",
};

export function sumsFigure(sums: Sums, { terms, format }: Pick<State, "terms" | "format">): HTMLElement {
  return trendFigure(`Four sums in ${format}: ${termLabels[terms]}`, sums, "κu", [
    `Each term and each addition is rounded to ${format}, whose roundoff u is `,
    [figure(sums.roundoff), ". Errors are from the true sum of the rounded terms. The longest sum is "],
    [figure(sums.true), ", and its condition number κ is ", figure(sums.condition), "."],
  ]);
}

export function budgetTable(budget: Budget, format: string): HTMLElement {
  const error = (value?: number | null) => numberCell(value === undefined ? "–" : roundoffs(value));
  const row = (name: Child, value: string, own?: number | null, total?: number | null) =>
    h("tr", {}, heading(name), digits(value), error(own), error(total));
  const rows = [
    row("True, as typed", budget.asTyped),
    row("True, as stored", budget.asRounded, budget.inherited, budget.inherited),
    budget.results.map(({ formula, result, own, total }) => row(code(formula), result, own, total)),
  ];
  return h(
    "div",
    { class: "budget" },
    h(
      "p",
      { class: "note" },
      ["The condition number is ", size(budget.condition), ". "],
      budget.arguments.map(({ name, rounded, error }, i) => [
        [i === 0 ? `In ${format}, ` : "; ", code(name), " is stored "],
        error === 0 ? "exactly" : ["as ", figure(rounded), ", which is ", size(error), " roundoffs away"],
        i === budget.arguments.length - 1 && ".",
      ]),
    ),
    table("Where the error comes from", ["Value", "Digits", "#Adds", "#In all"], rows),
    h(
      "p",
      { class: "caption" },
      "The first two rows are true values: at the arguments as you typed them, and as they are stored. Errors are in roundoffs. What a formula adds is measured from the second row, and the error in all from the first.",
    ),
  );
}
