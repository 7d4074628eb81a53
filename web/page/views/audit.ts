import type { AuditRequest } from "../../module/lab";
import { formats } from "../../module/types/lists";
import { type App, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { auditReport } from "../parts/audit-report";
import { arithmeticControl, dropDown, options, textBox, toolbar } from "../parts/controls";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { withJSON } from "../share/offers";
import type { State } from "../state";

const exampleRows = `dividend,divisor
1+2i,3+4i
0.1+0.7i,0.3-0.9i
2.5e-21+1e-22i,4e-23-3e-23i
6.02e23+1e20i,3e19+4e19i
`;

/** A paste longer than this is audited without being shown, since a text box would take seconds to lay it out. */
const longestShownPaste = 200_000;
const typingPauseMs = 400;

function requestOf(state: State, file: File): AuditRequest {
  const limit = Number(state.tolerance.trim() || NaN);
  if (!(limit >= 0 && Number.isFinite(limit))) {
    throw new Error(`the tolerance “${state.tolerance}” should be a number from 0 up, such as 4 or 0.5`);
  }
  return {
    file: file.name,
    columns: state.columns.trim() ? state.columns.split(",").map((name) => name.trim()) : undefined,
    decimal: state.decimal || undefined,
    formats: state.auditFormat ? [state.auditFormat] : undefined,
    arithmetic: state.arithmetic,
    tolerance: { by: state.measure, limit },
  };
}

/** Takes a file by drop, paste, typing or the file dialogue. */
function fileSource(take: (files: File[]) => void): HTMLElement {
  const status = h("span", { class: "caption" });
  let typing: number | undefined;
  const takeText = () => {
    fill(status);
    take(text.value.trim() ? [new File([text.value], "your rows")] : []);
  };
  const takeFiles = (files: File[]) => {
    if (files.length === 0) return;
    clearTimeout(typing);
    fill(status, files.map((file) => file.name).join(", "));
    take(files);
  };
  const text = h("textarea", {
    rows: 6,
    wrap: "off",
    spellcheck: "false",
    "aria-label": "Rows to audit",
    placeholder:
      "Paste rows here, or drop a CSV, TSV, Touchstone, .npy or .npz file.\nEach row holds a, b, c, d or two complex numbers, and may go on with your own code’s result.",
    oninput: () => {
      clearTimeout(typing);
      typing = setTimeout(takeText, typingPauseMs);
    },
    onpaste: (event: ClipboardEvent) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= longestShownPaste) return;
      event.preventDefault();
      takeFiles([new File([pasted], "the pasted rows")]);
    },
  });
  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: () => {
      takeFiles(Array.from(chooser.files ?? []));
      chooser.value = ""; // so that the same file can be chosen again once it has been mended
    },
  });
  const showExample = () => {
    text.value = exampleRows;
    takeText();
  };
  const element = h(
    "div",
    { class: "drop" },
    text,
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary", onclick: () => chooser.click() }, "Choose a file"),
      h("button", { onclick: showExample }, "Try an example"),
      status,
      chooser,
    ),
  );
  // A file that misses the box must not take the browser away from the page.
  const carriesFile = (event: DragEvent) => element.isConnected && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    takeFiles(Array.from(event.dataTransfer?.files ?? []));
  });
  return element;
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
    dropDown(
      app,
      "auditFormat",
      "Format",
      options([["", "the file’s own, or f32 and f64"], ...formats.map((f): [string, string] => [f, f])]),
    ),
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
  let files: File[] = [];
  let filesTaken = 0;
  let visit: AbortSignal | undefined;

  function audit(): void {
    const { state } = app.store;
    const [attachment, ...others] = files;
    if (!attachment) {
      task.clear();
      return;
    }
    const settings = [
      state.tolerance,
      state.measure,
      state.auditFormat,
      state.arithmetic,
      state.columns,
      state.decimal,
    ];
    task.want(requestKey(app, [filesTaken, settings]), visit, async (options) => {
      if (others.length > 0) throw new Error("drop one file; several arrays can go in one .npz, as from numpy.savez");
      const reports = await app.lab.call("audit", requestOf(state, attachment), { ...options, attachment });
      const sections = reports.map((report) => auditReport(app, report));
      return withJSON(h("div", {}, sections), "audit", ...reports);
    });
  }

  const source = fileSource((taken) => {
    files = taken;
    filesTaken++;
    audit();
  });
  const lead =
    "Rank every scheme on your own operands, find the rows that fail, and learn the cheapest scheme that is good enough. Nothing leaves this browser.";
  return compose(
    h("div", {}, intro("Which scheme is safe for my numbers?", lead), source, controls.element, task.element),
    [controls],
    (_, signal) => {
      visit = signal;
      audit();
    },
  );
}
