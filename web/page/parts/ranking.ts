import type { Report, Score } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell, table } from "../dom";
import { withJSON, withRows } from "../share/offers";
import { interval, percent, roundoffs, sampleSize } from "../text";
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

/** The schemes of a survey or a census, best first. `name` makes each one's link or button. */
export function ranking(app: App, report: Report, name: (scheme: string) => Child): HTMLElement {
  const sampled = report.study === "survey";
  const row = (score: Score) =>
    h(
      "tr",
      { "data-scheme": score.name },
      h("th", { scope: "row" }, name(score.name), h("small", { class: "byline" }, byline(app, score.name))),
      h("td", { class: "wide" }, classBar(score.counts)),
      numberCell(h("b", {}, percent(score.failed.share, sampleSize(report, score)))),
      sampled && numberCell(h("small", {}, interval(score.failed, sampleSize(report, score)))),
      numberCell(percent(score.rates.exact?.share ?? 0, sampleSize(report, score))),
      numberCell(roundoffs(score.normwise.infinite > 0 ? null : score.normwise.worstFinite)),
    );
  const margin = sampled ? ["#95% interval"] : [];
  const headings = ["Scheme", "Results by class", "#Failed", ...margin, "#Correctly rounded", "#Worst normwise"];
  const ranks = withRows(table("Ranking", headings, report.schemes.map(row)), () => [
    [
      "scheme",
      "format",
      ...countedClasses,
      "failed",
      ...(sampled ? ["failed_low", "failed_high"] : []),
      "worst_normwise",
    ],
    ...report.schemes.map(({ name, counts, failed, normwise }) => [
      name,
      report.format,
      ...countedClasses.map((each) => counts[each]),
      failed.share,
      ...(sampled ? [failed.low, failed.high] : []),
      normwise.infinite > 0 ? "inf" : normwise.worstFinite,
    ]),
  ]);
  return withJSON(h("div", { class: "ranking" }, ranks, classKey()), report.study, report);
}
