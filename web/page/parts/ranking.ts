import type { Report, Score } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell, table } from "../dom";
import { typeset } from "../mathml";
import { withJSON, withRows } from "../share/offers";
import { count, interval, percent, roundoffs, sampleSize } from "../text";
import { classBar, classTag, countedClasses, judgedClasses } from "./classes";
import { byline } from "./scheme-picker";

export function classKey(): HTMLElement {
  return h(
    "p",
    { class: "key" },
    judgedClasses.toReversed().map(classTag),
    h("span", {}, "Normwise errors are in roundoffs."),
  );
}

/** What stands under a name: who ships a scheme, or a candidate's formula. */
export function candidateByline(app: App, name: string, isScheme: boolean): Child {
  if (isScheme) return h("small", { class: "byline" }, byline(app, name));
  const { candidates, subject } = app.reading;
  const lines = candidates.find((candidate) => candidate.name === name)?.lines;
  return lines && !subject.also?.includes(name) && h("small", { class: "candidate" }, typeset(lines));
}

/** The lab ranks schemes, and leaves another subject's candidates in their order. */
export function bestFirst({ subject, schemes }: Report): Score[] {
  if (!subject) return schemes;
  return schemes.toSorted((x, y) => x.failed.share - y.failed.share || x.counts.close - y.counts.close);
}

/** A census goes in order, so the shares of a part of it would pass for estimates, and be none. */
export function hasShares({ study, partial }: Report): boolean {
  return study === "survey" || !partial;
}

/** A table's name, which is its file's too. */
export function labelIn({ partial }: Report, label: string): string {
  return partial ? `${label}, partial` : label;
}

/** The candidates of a survey or a census, best first. `name` makes each one's link or button. */
export function ranking(app: App, report: Report, name: (candidate: string) => Child): HTMLElement {
  const { subject, partial } = report;
  const [sampled, shares, scores] = [report.study === "survey", hasShares(report), bestFirst(report)];
  const undecided = scores.some(({ counts }) => counts.undecided);
  const failures = ({ counts }: Score) => counts.wrong + counts.underflow + counts.overflow + counts.nan;
  const row = (score: Score) =>
    h(
      "tr",
      { "data-scheme": score.name },
      h("th", { scope: "row" }, name(score.name), candidateByline(app, score.name, !subject)),
      shares && h("td", { class: "wide" }, classBar(score.counts)),
      numberCell(h("b", {}, shares ? percent(score.failed.share, sampleSize(report, score)) : count(failures(score)))),
      sampled && numberCell(h("small", {}, interval(score.failed, sampleSize(report, score)))),
      numberCell(
        shares ? percent(score.rates.exact?.share ?? 0, sampleSize(report, score)) : count(score.counts.exact),
      ),
      undecided && numberCell(count(score.counts.undecided ?? 0)),
      numberCell(roundoffs(score.normwise.infinite > 0 ? null : score.normwise.worstFinite)),
    );
  const headings = [
    subject ? "Candidate" : "Scheme",
    ...(shares ? ["Results by class", "#Failed"] : ["#Failed so far"]),
    ...(sampled ? ["#95% interval"] : []),
    shares ? "#Correctly rounded" : "#Correctly rounded so far",
    ...(undecided ? ["#Undecided"] : []),
    "#Worst normwise",
  ];
  const saved = ({ name, counts, failed, normwise }: Score) => ({
    [subject ? "candidate" : "scheme"]: name,
    format: report.format,
    ...Object.fromEntries(countedClasses.map((each) => [each, counts[each]])),
    ...(subject && { undecided: counts.undecided }),
    ...(shares && { failed: failed.share }),
    ...(sampled && { failed_low: failed.low, failed_high: failed.high }),
    worst_normwise: normwise.infinite > 0 ? "inf" : normwise.worstFinite,
    ...(partial && { partial_samples: report.samples, partial_of: partial.of }),
  });
  const ranks = withRows(table(labelIn(report, "Ranking"), headings, scores.map(row)), () => {
    const records = scores.map(saved);
    return [Object.keys(records[0] ?? {}), ...records.map((record) => Object.values(record))];
  });
  const file = partial ? `partial-${report.study}` : report.study;
  return withJSON(h("div", { class: "ranking" }, ranks, shares && classKey()), file, report);
}

/** The subject, short enough for a title. */
export function subjectName({ reading }: App): string {
  const { subject = "division" } = reading.subject;
  return subject.length > 32 ? `${subject.slice(0, 30)}…` : subject;
}
