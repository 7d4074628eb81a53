import { type EditorMethods, type Format, spawnEditor } from "../../module/lab";
import { type App, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { kept } from "../drafts";
import { save } from "../share/menu";
import { count, list } from "../text";
import { Mishap, Task } from "./task";

const divisionExample = `dividend,divisor
1+2i,3+4i
0.1+0.7i,0.3-0.9i
2.5e-21+1e-22i,4e-23-3e-23i
6.02e23+1e20i,3e19+4e19i
`;
const [exampleRows, hardRows] = [40, 10_000];

/** A paste longer than this is audited without being shown, since a text box would take seconds to lay it out. */
const longestShownPaste = 200_000;
const typingPauseMs = 400;

/** The editor's program writes them. It is started for the one call, since it is large and seldom wanted. */
async function hardArguments(request: EditorMethods["cases"]["request"], signal: AbortSignal): Promise<string> {
  const lifetime = new AbortController();
  const program = spawnEditor(lifetime.signal);
  const lost = program.ended.then((reason) => {
    throw new Mishap(`the program that writes hard arguments could not be run: ${reason}`);
  });
  try {
    return (await Promise.race([lost, program.call("cases", request, { signal })])).csv;
  } finally {
    lifetime.abort();
  }
}

/** Rows to audit. `key` tells them from any others. */
export interface Rows {
  key: string;
  files: File[];
}

/**
 * Takes rows by drop, paste, typing or the file dialogue, and calls `changed`. Rows fit only subjects with the same
 * variables, so each set of variables has its own, and the browser keeps those that are typed or pasted.
 */
export function rowSource(app: App, changed: () => void): Part & { rows(): Rows } {
  const status = h("span", { class: "caption" });
  let rows: Rows = { key: "", files: [] };
  let dropped: { place: string; rows: Rows } | undefined;
  let place = "";
  let typing: number | undefined;
  let taken = 0;

  function hold(held: Rows, isInTheBox: boolean): void {
    clearTimeout(typing);
    rows = held;
    fill(status, !isInTheBox && held.files.map((file) => file.name).join(", "));
    back.hidden = !kept.get(`${place}.aside`);
    writing.clear();
  }
  function holdText(written: string, isShown = written.length <= longestShownPaste): void {
    const files = written.trim() ? [new File([written], isShown ? "your rows" : "the pasted rows")] : [];
    if (text.value !== written) text.value = isShown ? written : "";
    hold({ key: isShown ? `text ${written}` : `paste ${++taken}`, files }, isShown);
  }
  function keep(written: string): void {
    if (dropped?.place === place) dropped = undefined;
    // If there is no room for these rows, the ones before them must not come back in their place.
    kept.set(place, "");
    kept.set(place, written);
  }
  function takeText(written: string, isShown?: boolean): void {
    keep(written);
    holdText(written, isShown);
    changed();
  }
  function takeFiles(files: File[]): void {
    if (files.length === 0) return;
    putAside();
    keep("");
    holdText("");
    dropped = { place, rows: { key: `files ${++taken}`, files } };
    hold(dropped.rows, false);
    changed();
  }

  /** The user's rows make way for an example or a file, and a button brings them back. */
  function putAside(): void {
    if (text.value.trim() && text.value !== kept.get(`${place}.example`)) kept.set(`${place}.aside`, text.value);
  }
  function takeExample(written: string): void {
    putAside();
    kept.set(`${place}.example`, written);
    takeText(written);
  }
  function takeBack(): void {
    const own = kept.get(`${place}.aside`);
    kept.set(`${place}.aside`, "");
    putAside();
    takeText(own, true);
    text.focus();
  }
  const back = h("button", { onclick: takeBack, hidden: true }, "Back to my rows");

  const text = h("textarea", {
    rows: 6,
    wrap: "off",
    spellcheck: "false",
    "aria-label": "Rows to audit",
    oninput: () => {
      keep(text.value);
      clearTimeout(typing);
      typing = setTimeout(() => takeText(text.value, true), typingPauseMs);
    },
    onpaste: (event: ClipboardEvent) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= longestShownPaste) return;
      event.preventDefault();
      takeText(pasted);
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

  const hardFormat = () => app.store.state.auditFormat || "f64";
  const writing = new Task("Writing hard arguments");
  let visit: AbortSignal | undefined;
  const withCases = (format: Format, rows: number, use: (csv: string) => void) => {
    const { subject, real } = app.reading.subject;
    writing.start("cases", visit, async ({ signal }) => {
      use(await hardArguments({ subject, real, format, rows }, signal));
      return h("div");
    });
  };
  const showExample = () => {
    if (app.reading.kind === "division") takeExample(divisionExample);
    else withCases(app.store.state.auditFormat || "f32", exampleRows, takeExample);
  };
  const saveCases = () => {
    const { kind, subject } = app.reading;
    const file = `${kind === "function" ? subject.subject : kind}-${hardFormat()}.csv`;
    withCases(hardFormat(), hardRows, (csv) => save(new Blob([csv], { type: "text/csv" }), file));
  };
  const example = h("button", { onclick: showExample }, "Try an example");
  const download = h("button", { onclick: saveCases }, "Download hard arguments");
  const howTo = h("p", { class: "caption" });
  const choose = h("button", { class: "primary", onclick: () => chooser.click() }, "Choose a file");
  const buttons = h("div", { class: "buttons" }, choose, example, download, back, status, chooser);
  const element = h("div", { class: "drop" }, text, buttons, howTo, writing.element);

  // A file that misses the box must not take the browser away from the page.
  const carriesFile = (event: DragEvent) => element.isConnected && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    takeFiles(Array.from(event.dataTransfer?.files ?? []));
  });

  const part = compose(element, [], (_, signal) => {
    visit = signal;
    const { kind, variables } = app.reading;
    const columns = variables.map(({ name, kind }) =>
      kind === "complex" ? `${name} (or ${name}_re, ${name}_im)` : name,
    );
    const holds = kind === "division" ? "a, b, c, d or two complex numbers" : list(columns);
    text.placeholder = `Paste rows here, or drop a CSV, TSV, Touchstone, .npy or .npz file.\nEach row holds ${holds}, and may go on with your own code’s result.`;
    fill(
      howTo,
      `To test your own code, download ${count(hardRows)} hard arguments in ${hardFormat()} and run it on them. Add its results as the column `,
      [h("code", {}, "result"), ", or ", h("code", {}, "result_re,result_im"), ", and drop the file here."],
    );
    const wanted = ["rows", ...variables.map(({ name, kind }) => `${name}:${kind}`)].join(".");
    if (wanted === place) return;
    place = wanted;
    holdText(kept.get(place));
    if (dropped?.place === place) hold(dropped.rows, false);
  });
  return { ...part, rows: () => rows };
}
