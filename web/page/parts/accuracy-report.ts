import type { Arithmetic, UlpsCase, UlpsPart, UlpsReport } from "../../module/lab";
import type { App } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { about } from "../share/facts";
import { withJSON } from "../share/offers";
import { count, counted, percent, roundoffs } from "../text";
import { caseLink } from "./case-link";
import { errorPlot } from "./error-plot";
import { candidateByline } from "./ranking";

const stepsToANaN = String(2n ** 64n - 1n);

/** The error of one scheme or candidate. */
export interface Measured {
  name: string;
  /** As it was asked for. The report says where it ran. */
  arithmetic: Arithmetic;
  report: UlpsReport;
}

const mostError = ({ worst, unit }: UlpsPart) => (worst ? `${roundoffs(worst.error)} ${unit}s` : "–");

/** The candidates side by side, if there are several, and the details of the chosen one. */
export function accuracyReport(app: App, all: Measured[]): HTMLElement {
  const details = h("div");
  const choose = (name: string) => {
    app.store.adjust({ detail: name });
    showDetails();
  };
  const rows = all.map(({ name, report }) =>
    h(
      "tr",
      { "data-scheme": name },
      h(
        "th",
        { scope: "row" },
        h("button", { class: "name", onclick: () => choose(name) }, name),
        candidateByline(app, name, app.reading.kind === "division"),
      ),
      report.parts.map((part) => numberCell(mostError(part))),
    ),
  );

  function showDetails(): void {
    const chosen = all.find(({ name }) => name === app.store.state.detail) ?? all[0];
    for (const row of rows) row.ariaCurrent = String(row.dataset.scheme === chosen?.name);
    if (!chosen) return;
    about(details, { ...chosen.report, candidate: chosen.name });
    fill(details, all.length > 1 && h("h2", {}, h("code", {}, chosen.name), " in detail"), detailsOf(app, chosen));
  }
  showDetails();

  const parts = all[0]?.report.parts.map(({ name }) => `#Most error, ${name}`) ?? [];
  const overview =
    all.length > 1 && table("Most error", [app.reading.kind === "division" ? "Scheme" : "Candidate", ...parts], rows);
  return withJSON(h("div", { class: "measured" }, overview, details), "ulps", ...all.map(({ report }) => report));
}

function detailsOf(app: App, measured: Measured): HTMLElement {
  const { report } = measured;
  const floats = report.arithmetic === "hardware" ? "the adapter’s own floats" : `${report.arithmetic} arithmetic`;
  const judge =
    report.judge === "f64"
      ? "The f64 tier judged them, and the worst of each bar was held against the true value."
      : "Each was held against the true value.";
  const tried = `${report.exhaustive ? "All " : ""}${counted(report.samples, "argument")}`;
  const outcome = report.held === null ? "" : report.held ? " That held." : " That did not hold.";
  const undecided = report.parts[0]?.undecided;
  const headings = ["Result", "#Most error", "#Most steps", "#Misrounded", "Worst input", "Gave", "Correctly rounded"];
  return h(
    "div",
    {},
    !report.bound.startsWith("none") &&
      h(
        "p",
        { class: report.held === false ? "problem" : "verdict" },
        h("code", {}, report.function),
        ` in ${report.format} promises: ${report.bound}.${outcome}`,
      ),
    table(
      "Measured error",
      headings,
      report.parts.map((part) => partRow(app, measured, part)),
    ),
    report.parts.map((part) => errorPlot(report, part)),
    h(
      "p",
      { class: "caption" },
      `${tried}, plotted from ${report.low.text} to ${report.high.text}, in ${floats} on ${report.device}. ${judge}`,
      undecided ? ` That of ${count(undecided)} was not found, so they are left out.` : "",
    ),
  );
}

function inputLink(app: App, { name, arithmetic, report }: Measured, worst: UlpsCase): HTMLElement {
  const { kind, variables } = app.reading;
  // Division is measured as z/w, and the lab has variables in the order of their names.
  const texts = worst.arguments.map((text) => ({ text }));
  const point =
    kind === "division"
      ? { dividend: texts[1], divisor: texts[0] }
      : { arguments: variables.map((variable, i) => ({ name: variable.name, text: worst.arguments[i] ?? "" })) };
  const label = texts.length === 1 ? worst.arguments[0] : undefined;
  return caseLink(app, { format: report.format, arithmetic }, point, { detail: name }, label);
}

function partRow(app: App, measured: Measured, part: UlpsPart): HTMLElement {
  const { name, unit, judged, misrounded, worst, farthest } = part;
  const heading = h("th", { scope: "row" }, h("code", {}, name));
  if (!worst || !farthest)
    return h("tr", {}, heading, h("td", { colspan: 6 }, "Nothing is promised of these arguments."));
  const steps = farthest.steps === stepsToANaN ? "NaN" : count(BigInt(farthest.steps));
  return h(
    "tr",
    {},
    heading,
    numberCell(mostError(part)),
    numberCell(unit === "ulp" ? steps : "–"),
    numberCell(unit === "ulp" ? percent(misrounded / judged, measured.report.exhaustive ? "exact" : judged) : "–"),
    [inputLink(app, measured, worst), worst.got, worst.want].map((cell) => h("td", { class: "digits" }, cell)),
  );
}
