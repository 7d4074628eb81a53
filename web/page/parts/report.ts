import type { Case, ErrorClass, Report, Rewrite, Score } from "../../module/lab";
import type { App } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { about } from "../share/facts";
import { mostRewrites } from "../state";
import { count, counted, interval, percent, roundoffs, sampleSize } from "../text";
import { caseLink } from "./case-link";
import { classTag, countedClasses, stepsOff } from "./classes";
import { histogram } from "./histogram";
import { bestFirst, hasShares, labelIn, ranking } from "./ranking";

/** A survey's or a census's whole report: the ranking, one scheme's details, and the table of Annex G. */
export function fullReport(app: App, report: Report): HTMLElement {
  const details = h("section", { class: "card details" });
  const choose = (name: string) => {
    app.store.adjust({ detail: name });
    showDetails();
  };
  const ranks = ranking(app, report, (name) => h("button", { class: "name", onclick: () => choose(name) }, name));

  function showDetails(): void {
    const score = report.schemes.find(({ name }) => name === app.store.state.detail) ?? bestFirst(report).at(-1);
    for (const row of ranks.querySelectorAll<HTMLElement>("[data-scheme]")) {
      row.ariaCurrent = String(row.dataset.scheme === score?.name);
    }
    if (!score) return;
    about(details, { scheme: score.name });
    fill(
      details,
      h("h2", {}, h("code", {}, score.name), " in detail"),
      h("div", { class: "columns" }, countsTable(report, score), histogram(score, labelIn(report, "Histogram"))),
      worstCases(app, report, score),
    );
  }
  showDetails();

  const summary = `${counted(report.samples, report.subject ? "sample" : "quotient")} in ${report.format}, under ${report.arithmetic} arithmetic, on ${report.device}.`;
  return h(
    "div",
    {},
    partialNote(report),
    h("p", { class: "caption" }, `${summary} Choose a ${report.subject ? "candidate" : "scheme"} for its details.`),
    ranks,
    report.rewrites && rewrites(app, report.rewrites),
    details,
    annexG(report),
  );
}

function partialNote(report: Report): HTMLElement | undefined {
  if (!report.partial) return undefined;
  return h(
    "p",
    { class: "note partial" },
    h("strong", {}, `Partial: the first ${count(report.samples)} of ${count(report.partial.of)}.`),
    hasShares(report)
      ? " They are random, so the shares are fair estimates, with wider intervals."
      : " A census goes in order, so these counts are no estimate of the whole, and the ranking may change.",
  );
}

function rewrites({ store }: App, offered: Rewrite[]): HTMLElement {
  const also = () => store.state.also.filter(Boolean);
  const isFull = also().length >= mostRewrites;
  const row = ({ formula, identity, samples, before, after }: Rewrite) => {
    const add = () => store.go({ also: [...also(), formula], detail: formula });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, formula), h("small", { class: "remark" }, identity)),
      numberCell(`${percent(before.failed.share, samples)} → `, h("b", {}, percent(after.failed.share, samples))),
      numberCell(`${count(before.beyond4)} → `, h("b", {}, count(after.beyond4))),
      h("td", {}, h("button", { disabled: isFull, "aria-label": `Add ${formula}`, onclick: add }, "Add")),
    );
  };
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Rewrites that do better"),
    h(
      "p",
      { class: "caption" },
      "Each had the formula’s true value on every sample, and was measured on them beside it.",
      isFull && ` There can be ${mostRewrites} rewrites, so remove one to add another.`,
    ),
    table("Rewrites", ["Rewrite", "#Failed", "#Over 4 roundoffs", "As a candidate"], offered.map(row)),
  );
}

function countsTable(report: Report, score: Score): HTMLElement {
  const sampled = report.study === "survey";
  const shares = hasShares(report);
  const classes: readonly ErrorClass[] = report.subject ? [...countedClasses, "undecided"] : countedClasses;
  const row = (name: ErrorClass) => {
    const rate = score.rates[name];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, classTag(name)),
      numberCell(count(score.counts[name] ?? 0)),
      shares && numberCell(rate ? percent(rate.share, sampleSize(report, score)) : "judged apart"),
      sampled && numberCell(rate && h("small", {}, interval(rate, sampleSize(report, score)))),
    );
  };
  const { worstFinite, beyond4, infinite } = score.normwise;
  return h(
    "div",
    {},
    h("h3", {}, "By class"),
    table(
      labelIn(report, "Counts by class"),
      ["Class", "#Count", ...(shares ? ["#Share"] : []), ...(sampled ? ["#95% interval"] : [])],
      classes.map(row),
    ),
    h(
      "p",
      { class: "caption" },
      `Normwise, ${count(beyond4)} are more than 4 roundoffs off, ${count(infinite)} of them infinitely. `,
      `The worst finite error is ${roundoffs(worstFinite)} roundoffs.`,
    ),
  );
}

function worstCases(app: App, report: Report, score: Score): HTMLElement {
  const row = (worst: Case) => {
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, worst.worst === "normwise" ? "normwise" : classTag(worst.worst)),
      h("td", { class: "digits" }, caseLink(app, report, worst, { detail: score.name })),
      numberCell(stepsOff(worst)),
      numberCell(roundoffs(worst.normwise)),
    );
  };
  return h(
    "div",
    {},
    h("h3", {}, "Worst cases"),
    score.worst?.length
      ? table(
          labelIn(report, "Worst cases"),
          ["Worst of", "Open in the inspector", "#Steps", "#Normwise"],
          score.worst.map(row),
        )
      : h("p", {}, "There are none: every result that was judged was correctly rounded."),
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
    h("h2", {}, report.subject ? "Special values" : "Infinities, NaNs and zero divisors"),
    h(
      "p",
      { class: "caption" },
      report.subject
        ? "Annexes F and G of the C standard say what these arguments must give. Each cell counts those on which the candidate does so."
        : "Annex G of the C standard says what these operands must give. Each cell counts those on which the scheme does so.",
    ),
    table(
      labelIn(report, "Annex G conformance"),
      [report.subject ? "Candidate" : "Scheme", ...rules],
      report.schemes.map(row),
    ),
  );
}
