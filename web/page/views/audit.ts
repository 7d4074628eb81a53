import type { AuditReport, AuditRequest } from "../../module/lab";
import { formats, namedFormats } from "../../module/types/lists";
import { type App, chosenSchemes, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { auditReport } from "../parts/audit-report";
import { dropDown, options, textBox, toolbar } from "../parts/controls";
import { arithmeticControl } from "../parts/format-controls";
import { intro } from "../parts/intro";
import type { WorkOptions } from "../parts/job";
import { subjectName } from "../parts/ranking";
import { rowSource } from "../parts/row-source";
import { Task } from "../parts/task";
import { withJSON } from "../share/offers";
import type { State } from "../state";

function requestOf(subject: Partial<AuditRequest>, state: State, file: File): AuditRequest {
  const limit = Number(state.tolerance.trim() || NaN);
  if (!(limit >= 0 && Number.isFinite(limit))) {
    throw new Error(`the tolerance “${state.tolerance}” should be a number from 0 up, such as 4 or 0.5`);
  }
  return {
    ...subject,
    file: file.name,
    columns: state.columns.trim() ? state.columns.split(",").map((name) => name.trim()) : undefined,
    decimal: state.decimal || undefined,
    formats: state.auditFormat ? [state.auditFormat] : undefined,
    arithmetic: state.arithmetic,
    tolerance: { by: state.measure, limit },
  };
}

export function auditView(app: App): Part {
  const columns = textBox(app, "columns", "Columns", 17);
  columns.input.placeholder = "from the header";
  const controls = toolbar(
    textBox(app, "tolerance", "Tolerance", 4),
    dropDown(
      app,
      "measure",
      "Counted in",
      options([
        ["normwise", "roundoffs, normwise"],
        ["part", "steps, in each part"],
      ]),
    ),
    dropDown(app, "auditFormat", "Format", [
      options([["", "the file’s own, or f32 and f64"], ...formats.map((f): [string, string] => [f, f])]),
      h("optgroup", { label: "More" }, options(namedFormats.slice(formats.length).map((f) => [f, f]))),
    ]),
    arithmeticControl(app),
    columns,
    dropDown(
      app,
      "decimal",
      "Decimal mark",
      options([
        ["", "from the file"],
        ["point", "point"],
        ["comma", "comma"],
      ]),
    ),
  );
  const task = new Task("Auditing");
  const top = h("div");
  let visit: AbortSignal | undefined;

  function audit(): void {
    if (!visit || visit.aborted) return;
    const { state } = app.store;
    const rows = source.rows();
    const [file, ...others] = rows.files;
    if (!file) {
      task.clear();
      return;
    }
    // Division is audited under every scheme, since the point is to find the cheapest that will do.
    const subject =
      app.reading.kind === "division" ? {} : { ...app.reading.subject, schemes: chosenSchemes(app, state) };
    const settings = [
      state.tolerance,
      state.measure,
      state.auditFormat,
      state.arithmetic,
      state.columns,
      state.decimal,
    ];
    const work = async (options: WorkOptions) => {
      if (others.length > 0) throw new Error("drop one file; several arrays can go in one .npz, as from numpy.savez");
      const request = requestOf(subject, state, file);
      const reports = await app.lab.call("audit", request, { ...options, attachment: file });
      const section = (report: AuditReport) => auditReport(app, { request, file }, report);
      return () => withJSON(h("div", {}, reports.map(section)), "audit", ...reports);
    };
    task.follow(`Audit of ${file.name}`, { key: requestKey(app, [rows.key, subject, settings]), work }, state, visit);
  }

  const source = rowSource(app, audit);
  return compose(h("div", {}, top, source.element, controls.element, task.element), [source, controls], (_, signal) => {
    const [title, lead] =
      app.reading.kind === "division"
        ? [
            "Which scheme is safe for my numbers?",
            "Rank every scheme on your own operands, find the rows that fail, and learn the cheapest scheme that is good enough.",
          ]
        : [
            "Is it right on my numbers?",
            `Judge ${subjectName(app)} on your own arguments, and your own code’s results with it, and find the rows that fail.`,
          ];
    fill(top, intro(title, `${lead} Nothing leaves this browser.`));
    visit = signal;
    audit();
  });
}
