import type { AuditReport, AuditScore, OwnResults, SchemeUnder, Tolerance } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell, table } from "../dom";
import { withRows } from "../share/offers";
import { count, counted, list, roundoffs, sentence } from "../text";
import { caseLink, focusOn } from "./case-link";
import { classBar, countedClasses } from "./classes";
import { type Audited, failingRows } from "./failing-rows";
import { candidateByline, classKey } from "./ranking";

function inWords({ by, limit }: Tolerance): string {
  return by === "normwise" ? `${counted(limit, "roundoff")}, normwise` : `${counted(limit, "step")} in each part`;
}

const lostRows = ({ lostRows, poleRows = 0 }: AuditReport) => lostRows + poleRows;

function recommendation(report: AuditReport): Child {
  const { subject, recommended, tolerance, samples, schemes, format, unjudged = 0 } = report;
  const lost = lostRows(report);
  if (lost > 0) {
    const rows = `${count(lost)} of ${counted(samples, "row")}`;
    return subject
      ? `No candidate will do in ${format}: rounding to it would ruin the arguments of ${rows}.`
      : `No scheme will do in ${format}: ${rows} would lose an operand before any scheme saw it.`;
  }
  if (unjudged === samples) return "No row could be judged.";
  const rows = samples === 1 ? "the one row" : `all ${count(samples)} rows`;
  const goal = `${inWords(tolerance)}, on ${unjudged ? `the ${counted(samples - unjudged, "row")} that could be judged` : rows}`;
  if (subject) {
    const passed = schemes.filter((score) => score.misses === 0).map((score) => score.name);
    return passed.length === 0
      ? `No candidate stays within ${goal}.`
      : [
          passed.map((name, i) => [i > 0 && (i < passed.length - 1 ? ", " : " and "), h("code", {}, name)]),
          ` ${passed.length > 1 ? "stay" : "stays"} within ${goal}.`,
        ];
  }
  const cost = schemes.find((score) => score.name === recommended)?.cost;
  if (!recommended) return `No scheme stays within ${goal}.`;
  return [
    "Use ",
    h("code", {}, recommended),
    `: the cheapest scheme${cost ? ` (${cost})` : ""} that stays within ${goal}.`,
  ];
}

/** "smith and eigen under ieee or fma; go under ieee". Names that match under the same arithmetics stand together. */
function grouped(methods: SchemeUnder[]): string {
  const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
  const under = [...Map.groupBy(methods, ({ scheme }) => scheme)].map(([name, same]) => ({
    name,
    arithmetics: either.format(same.map(({ arithmetic }) => arithmetic ?? "ieee")),
  }));
  return [...Map.groupBy(under, ({ arithmetics }) => arithmetics)]
    .map(([arithmetics, same]) => `${list(same.map(({ name }) => name))}, under ${arithmetics}`)
    .join("; and of ");
}

function ownVerdict(report: AuditReport, { misses, sameBits, closest, omitted }: OwnResults): string {
  const unjudged = Math.min(report.samples, lostRows(report) + (report.unjudged ?? 0));
  let judged = "Your own results are all within the tolerance.";
  if (unjudged > 0) judged = `Your own results have no miss, but ${counted(unjudged, "row")} could not be judged.`;
  if (misses > 0) judged = `Your own results miss on ${counted(misses, "row")}.`;
  if (omitted) judged += ` The second result, ${omitted}, is not judged.`;
  if (sameBits?.length) return `${judged} They are the very bits of ${grouped(sameBits)}.`;
  const nearest =
    closest &&
    ` The closest is ${grouped([closest])}, which agrees on ${count(closest.agreed)} of ${closest.of < report.samples ? "the first " : ""}${counted(closest.of, "row")}.`;
  return `${judged} No ${report.subject ? "candidate" : "scheme"} gives all their bits.${nearest ?? ""}`;
}

function scoreRow(app: App, report: AuditReport, score: AuditScore, listRows: () => void): HTMLElement {
  const { worstMiss: worst, normwise } = score;
  const rows = score.rows ?? [];
  const own = score === report.results;
  const label = `List the failing rows of ${own ? "your results" : score.name}`;
  return h(
    "tr",
    { "data-scheme": score.name, "aria-current": String(score.name === report.recommended) },
    h(
      "th",
      { scope: "row" },
      own ? h("b", {}, "Your results") : h("code", {}, score.name),
      report.subject && !own ? candidateByline(app, score.name, false) : h("small", { class: "byline" }, score.cost),
    ),
    h("td", { class: "wide" }, classBar(score.counts)),
    numberCell(h("b", {}, count(score.misses))),
    h("td", {}, h("small", {}, rows.join(", "), score.misses > rows.length && "…")),
    h("td", {}, worst && h("button", { "aria-label": label, onclick: listRows }, "List")),
    numberCell(
      worst && caseLink(app, report, worst, focusOn(own ? undefined : score.name, worst), `row ${worst.index}`),
    ),
    numberCell(roundoffs(normwise.infinite > 0 ? null : normwise.worstFinite)),
  );
}

export function auditReport(app: App, audited: Audited, report: AuditReport): HTMLElement {
  const scores = report.results ? [report.results, ...report.schemes] : report.schemes;
  const noun = report.subject ? "Candidate" : "Scheme";
  const headings = [noun, "Results by class", "#Misses", "Failing rows", "In full", "#Worst miss", "#Worst normwise"];
  const failing = failingRows(app, audited, report);
  const rows = scores.map((score) => scoreRow(app, report, score, () => failing.list(score)));
  return h(
    "section",
    { "data-format": report.format },
    h("h2", {}, `In ${report.format}`),
    h("p", { class: "verdict" }, recommendation(report)),
    report.results && h("p", { class: "verdict" }, ownVerdict(report, report.results)),
    Boolean(report.unjudged) &&
      h(
        "p",
        { class: "note" },
        `Any result passes on ${counted(report.unjudged ?? 0, "row")}, where the true value is undecided or no rule says what it should be.`,
      ),
    report.notes?.map((note) => h("p", { class: "note" }, sentence(note))),
    h("p", { class: "caption" }, `Columns: ${report.columns}. Computed on ${report.device}.`),
    withRows(table(`Audit in ${report.format}`, headings, rows), () => [
      [
        noun.toLowerCase(),
        "format",
        ...countedClasses,
        "misses",
        "first_failing_rows",
        "worst_miss_row",
        "worst_normwise",
      ],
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
    failing.element,
  );
}
