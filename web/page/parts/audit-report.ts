import type { AuditReport, AuditScore, OwnResults, SchemeUnder, Tolerance } from "../../module/lab";
import { type App, linkTo } from "../app";
import { type Child, h, numberCell, table } from "../dom";
import { withRows } from "../share/offers";
import { count, counted, list, roundoffs, sentence } from "../text";
import { classBar, countedClasses } from "./classes";
import { classKey } from "./ranking";

function inWords({ by, limit }: Tolerance): string {
  return by === "normwise" ? `${counted(limit, "roundoff")}, normwise` : `${counted(limit, "step")} in each part`;
}

function recommendation({ recommended, tolerance, samples, schemes, lostRows, format }: AuditReport): Child {
  if (lostRows > 0) {
    return `No scheme will do in ${format}: ${count(lostRows)} of ${counted(samples, "row")} would lose an operand before any scheme saw it.`;
  }
  const goal = `${inWords(tolerance)}, on ${samples === 1 ? "the one row" : `all ${count(samples)} rows`}`;
  const cost = schemes.find((score) => score.name === recommended)?.cost;
  if (!recommended) return `No scheme stays within ${goal}.`;
  return [
    "Use ",
    h("code", {}, recommended),
    `: the cheapest scheme${cost ? ` (${cost})` : ""} that stays within ${goal}.`,
  ];
}

function ownVerdict({ misses, sameBits, closest }: OwnResults, lostRows: number): string {
  const method = ({ scheme, arithmetic }: SchemeUnder) => `${scheme} under ${arithmetic ?? "ieee"}`;
  let judged = "Your own results are all within the tolerance.";
  if (lostRows > 0) judged = `Your own results have no miss, but ${counted(lostRows, "row")} could not be judged.`;
  if (misses > 0) judged = `Your own results miss on ${counted(misses, "row")}.`;
  if (sameBits?.length) return `${judged} They are the very bits of ${list(sameBits.map(method))}.`;
  const nearest =
    closest &&
    ` The closest is ${method(closest)}, which agrees on ${count(closest.agreed)} of ${counted(closest.of, "row")}.`;
  return `${judged} No scheme gives all their bits.${nearest ?? ""}`;
}

function scoreRow(app: App, report: AuditReport, score: AuditScore): HTMLElement {
  const { format, arithmetic } = report;
  const { worstMiss: worst, normwise } = score;
  const rows = score.rows ?? [];
  const operands = worst && { dividend: worst.dividend.text, divisor: worst.divisor.text };
  const own = score === report.results;
  return h(
    "tr",
    { "data-scheme": score.name, "aria-current": String(score.name === report.recommended) },
    h(
      "th",
      { scope: "row" },
      own ? h("b", {}, "Your results") : h("code", {}, score.name),
      h("small", { class: "byline" }, score.cost),
    ),
    h("td", { class: "wide" }, classBar(score.counts)),
    numberCell(h("b", {}, count(score.misses))),
    h("td", {}, h("small", {}, rows.join(", "), score.misses > rows.length && "…")),
    h(
      "td",
      {},
      worst &&
        linkTo(
          app.store,
          {
            view: "inspect",
            format,
            arithmetic: arithmetic === "mixed" ? "ieee" : arithmetic,
            ...operands,
            detail: score.name,
          },
          `row ${worst.index}`,
        ),
    ),
    numberCell(roundoffs(normwise.infinite > 0 ? null : normwise.worstFinite)),
  );
}

export function auditReport(app: App, report: AuditReport): HTMLElement {
  const scores = report.results ? [report.results, ...report.schemes] : report.schemes;
  const headings = ["Scheme", "Results by class", "#Misses", "Failing rows", "Worst miss", "#Worst normwise"];
  const rows = scores.map((score) => scoreRow(app, report, score));
  return h(
    "section",
    { "data-format": report.format },
    h("h2", {}, `In ${report.format}`),
    h("p", { class: "verdict" }, recommendation(report)),
    report.results && h("p", { class: "verdict" }, ownVerdict(report.results, report.lostRows)),
    report.notes?.map((note) => h("p", { class: "note" }, sentence(note))),
    h("p", { class: "caption" }, `Columns: ${report.columns}. Computed on ${report.device}.`),
    withRows(table(`Audit in ${report.format}`, headings, rows), () => [
      ["scheme", "format", ...countedClasses, "misses", "first_failing_rows", "worst_miss_row", "worst_normwise"],
      ...scores.map(({ name, counts, misses, rows, worstMiss, normwise }) => [
        name,
        report.format,
        ...countedClasses.map((each) => counts[each]),
        misses,
        rows?.join(" "),
        worstMiss?.index,
        normwise.infinite > 0 ? "inf" : normwise.worstFinite,
      ]),
    ]),
    classKey(),
  );
}
