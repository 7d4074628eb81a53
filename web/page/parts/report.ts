import type { Case, ErrorClass, Report, Score } from "../../module/lab";
import { type App, linkTo } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { about } from "../share/facts";
import { count, counted, interval, percent, roundoffs, sampleSize } from "../text";
import { classTag, countedClasses, stepsOff } from "./classes";
import { histogram } from "./histogram";
import { ranking } from "./ranking";

/** A survey's or a census's whole report: the ranking, one scheme's details, and the table of Annex G. */
export function fullReport(app: App, report: Report): HTMLElement {
  const details = h("section", { class: "card details" });
  const choose = (name: string) => {
    app.store.adjust({ detail: name });
    showDetails();
  };
  const ranks = ranking(app, report, (name) => h("button", { class: "name", onclick: () => choose(name) }, name));

  function showDetails(): void {
    const score = report.schemes.find(({ name }) => name === app.store.state.detail) ?? report.schemes.at(-1);
    for (const row of ranks.querySelectorAll<HTMLElement>("[data-scheme]")) {
      row.ariaCurrent = String(row.dataset.scheme === score?.name);
    }
    if (!score) return;
    about(details, { scheme: score.name });
    fill(
      details,
      h("h2", {}, h("code", {}, score.name), " in detail"),
      h("div", { class: "columns" }, countsTable(report, score), histogram(score)),
      worstCases(app, report, score),
    );
  }
  showDetails();

  const summary = `${counted(report.samples, "quotient")} in ${report.format}, under ${report.arithmetic} arithmetic, on ${report.device}.`;
  return h(
    "div",
    {},
    h("p", { class: "caption" }, `${summary} Choose a scheme for its details.`),
    ranks,
    details,
    annexG(report),
  );
}

function countsTable(report: Report, score: Score): HTMLElement {
  const sampled = report.study === "survey";
  const row = (name: ErrorClass) => {
    const rate = score.rates[name];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, classTag(name)),
      numberCell(count(score.counts[name] ?? 0)),
      numberCell(rate ? percent(rate.share, sampleSize(report, score)) : "judged apart"),
      sampled && numberCell(rate && h("small", {}, interval(rate, sampleSize(report, score)))),
    );
  };
  const { worstFinite, beyond4, infinite } = score.normwise;
  return h(
    "div",
    {},
    h("h3", {}, "By class"),
    table(
      "Counts by class",
      ["Class", "#Count", "#Share", ...(sampled ? ["#95% interval"] : [])],
      countedClasses.map(row),
    ),
    h(
      "p",
      { class: "caption" },
      `Normwise, ${count(beyond4)} are more than 4 roundoffs off, ${count(infinite)} of them infinitely. `,
      `The worst finite error is ${roundoffs(worstFinite)} roundoffs.`,
    ),
  );
}

function worstCases(app: App, { format, arithmetic: shared }: Report, score: Score): HTMLElement {
  const arithmetic = shared === "mixed" ? "ieee" : shared;
  const row = (worst: Case) => {
    const operands = { dividend: worst.dividend.text, divisor: worst.divisor.text };
    const changes = { view: "inspect", format, arithmetic, ...operands, detail: score.name } as const;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, worst.worst === "normwise" ? "normwise" : classTag(worst.worst)),
      h("td", { class: "digits" }, linkTo(app.store, changes, `(${operands.dividend}) / (${operands.divisor})`)),
      numberCell(stepsOff(worst)),
      numberCell(roundoffs(worst.normwise)),
    );
  };
  return h(
    "div",
    {},
    h("h3", {}, "Worst cases"),
    score.worst?.length
      ? table("Worst cases", ["Worst of", "Open in the inspector", "#Steps", "#Normwise"], score.worst.map(row))
      : h("p", {}, "There are none: every quotient was correctly rounded."),
  );
}

function annexG(report: Report): HTMLElement {
  const rules = report.schemes[0]?.annexG?.map(({ rule }) => `#${rule}`) ?? [];
  const row = (score: Score) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, score.name)),
      score.annexG?.map(({ passed, total }) => {
        if (total === 0) return numberCell("–");
        return numberCell(
          passed === total ? `all ${count(total)}` : h("mark", {}, `${count(passed)} of ${count(total)}`),
        );
      }),
    );
  return h(
    "section",
    { hidden: rules.length === 0 },
    h("h2", {}, "Infinities, NaNs and zero divisors"),
    h(
      "p",
      { class: "caption" },
      "Annex G of the C standard says what these operands must give. Each cell counts those on which the scheme does so.",
    ),
    table("Annex G conformance", ["Scheme", ...rules], report.schemes.map(row)),
  );
}
