import type { AuditReport, AuditRequest, AuditScore, Case } from "../../module/lab";
import type { App } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { count, counted, roundoffs } from "../text";
import { caseLink, focusOn } from "./case-link";
import { stepsOff, verdictTag } from "./classes";
import { Task } from "./task";

const rowsOfAPage = 50;

/** What an audit was of. Its failing rows are read from the file again, a page at a time. */
export interface Audited {
  request: AuditRequest;
  file: File;
}

/** Lists the rows on which one of a report's scores misses. */
export function failingRows(app: App, { request, file }: Audited, report: AuditReport) {
  const task = new Task("Listing");
  const heading = h("h3", { tabindex: -1 });
  const element = h("section", { class: "card failing", hidden: true }, heading, task.element);

  /** `starts` has the row that each page up to this one starts from. */
  function turnTo(score: AuditScore, starts: number[]): void {
    const candidate = score === report.results ? undefined : score.name;
    const asked = { ...request, formats: [report.format], candidate, from: starts.at(-1), listed: rowsOfAPage };
    const row = (miss: Case) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", class: "number" }, String(miss.index)),
        [caseLink(app, report, miss, focusOn(candidate, miss)), miss.result.text, miss.exact.text].map((cell) =>
          h("td", { class: "digits" }, cell),
        ),
        h("td", {}, verdictTag(miss)),
        numberCell(stepsOff(miss)),
        numberCell(roundoffs(miss.normwise)),
      );
    element.hidden = false;
    fill(heading, candidate ? h("code", {}, candidate) : "Your results", `: ${counted(score.misses, "failing row")}`);
    heading.focus();
    task.start(JSON.stringify(asked), undefined, async (options) => {
      const misses = await app.lab.call("misses", asked, { ...options, attachment: file });
      const before = (starts.length - 1) * rowsOfAPage;
      const next = [...starts, (misses.at(-1)?.index ?? 0) + 1];
      const button = (label: string, to: number[], disabled: boolean) =>
        h("button", { disabled, onclick: () => turnTo(score, to) }, label);
      const headings = ["#Row", "Open in the inspector", "Gave", "Correctly rounded", "Class", "#Steps", "#Normwise"];
      return h(
        "div",
        {},
        score.misses > rowsOfAPage &&
          h(
            "p",
            { class: "progress" },
            button("Previous", starts.slice(0, -1), before === 0),
            button("Next", next, before + misses.length >= score.misses),
            `${count(before + 1)} to ${count(before + misses.length)} of ${count(score.misses)}`,
          ),
        table(`Failing rows in ${report.format}`, headings, misses.map(row)),
      );
    });
  }
  return { element, list: (score: AuditScore) => turnTo(score, [0]) };
}
