import type { Diagnostic } from "../../module/lab";
import { type App, compose, isRunning, linkTo, type Part } from "../app";
import { fill, h } from "../dom";
import { Drafts, isRevision } from "../drafts";
import { dropDown, labelled, menu, options, toolbar } from "../parts/controls";
import { shelf } from "../parts/job";
import { Task } from "../parts/task";
import { userScheme } from "../state";
import { counted } from "../text";
import { CodeBox } from "./code-box";
import { FrontEnd } from "./front-end";

export const schemeDrafts = new Drafts("schemes", ["source", "base", "entry"]);

function languageNotes(): HTMLElement {
  const code = (text: string) => h("code", {}, text);
  return h(
    "aside",
    { class: "card language" },
    h("h3", {}, "The Go that runs on a GPU"),
    h(
      "ul",
      {},
      h(
        "li",
        {},
        "A scheme is a function ",
        code("func Name[T fp.Float](a, b, c, d T) (re, im T)"),
        ", and may call functions of its own.",
      ),
      h(
        "li",
        {},
        "Use ",
        code("if"),
        ", ",
        code("switch"),
        " and ",
        code("for"),
        " with constant bounds; floats, sized integers, structs and arrays. There are no slices, pointers or recursion.",
      ),
      h("li", {}, "The catalogue’s functions are in scope: ", code("Smith(a, b, c, d)"), " calls Smith’s method."),
      h(
        "li",
        {},
        code("fp"),
        " has ",
        code("Abs"),
        ", ",
        code("FMA"),
        ", ",
        code("Scale"),
        ", ",
        code("Exponent"),
        ", ",
        code("Sqrt"),
        ", ",
        code("Max[T]()"),
        ", ",
        code("MinNormal[T]()"),
        ", ",
        code("Eps[T]()"),
        " and more.",
      ),
    ),
  );
}

function draftsMenu({ store }: App): HTMLElement {
  const list = h("div", { class: "files" });
  const element = menu("Drafts", list);
  element.addEventListener("toggle", () => {
    const buttons = schemeDrafts.all.map((draft) => {
      const names = [...draft.source.matchAll(/^func (\w+)/gm)].map(([, name]) => name).join(", ");
      const onclick = () => {
        element.open = false;
        store.go(draft);
      };
      const about = `from ${draft.base}, ${counted(draft.source.split("\n").length, "line")}`;
      return h("button", { onclick }, h("code", {}, names.slice(0, 60) || "no function"), h("small", {}, about));
    });
    fill(list, buttons.length > 0 ? buttons : h("small", {}, "What you write here is kept in this browser."));
  });
  return element;
}

/** The drawer in which a scheme of division is written. The view below it shows the results. */
export function editor(app: App): Part {
  const { store } = app;
  const frontEnd = new FrontEnd();
  const loading = new Task("Loading the editor");
  const running = new Task("Checking");
  const box = new CodeBox({ edit, run: () => run(store.state.entry) });
  const names = app.catalogue.schemes.map((scheme) => scheme.name).filter((name) => name !== userScheme);
  const unedited = { source: "", entry: "" };
  const controls = toolbar(dropDown(app, "base", "Start from", options(names.map((name) => [name, name])), unedited));
  const reset = h("button", { onclick: () => store.go(unedited) }, "Undo my edits");
  const runButton = h(
    "button",
    { class: "primary", title: "Ctrl+Enter", onclick: () => run(store.state.entry) },
    "Run",
  );
  controls.element.append(runButton, draftsMenu(app), reset);
  const waiting = h("p", { class: "note", role: "status" }, [
    "This text has not been run, so ",
    h("code", {}, userScheme),
    " is left out below.",
  ]);
  let original = { base: "", source: "" };
  /** The text that the last verdict is about. */
  let checked = "";

  function edit(source: string): void {
    const before = store.state;
    // A text that was run, or is typed over, stays a draft of its own.
    const isSuperseded = isRevision(before.source, source) && before.source !== checked;
    if (source.trim()) schemeDrafts.keep({ ...before, source }, isSuperseded ? before : undefined);
    store.adjust({ source });
  }

  function faults(diagnostics: Diagnostic[]): HTMLElement {
    box.mark(diagnostics);
    const item = ({ line, message }: Diagnostic) =>
      h(
        "li",
        {},
        line ? [h("button", { class: "name", onclick: () => box.select(line) }, `Line ${line}`), ": "] : undefined,
        message,
      );
    return h("div", { class: "problem", role: "alert" }, h("ul", {}, diagnostics.map(item)));
  }

  function functionChooser(taken: string | undefined, all: string[] = []): HTMLElement | false {
    const select = h("select", { onchange: () => run(select.value) }, options(all.map((name) => [name, name])));
    select.value = taken ?? "";
    return all.length > 1 && labelled("The function to run", select);
  }

  /** Only this, on the user's click or key, ever runs a source; one that came in a link is until then just text. */
  function run(entry: string): void {
    const source = box.text;
    checked = source;
    running.start(source, undefined, async ({ signal }) => {
      const { ir, diagnostics, function: taken, functions } = await frontEnd.lower({ source, function: entry });
      signal.throwIfAborted();
      const chooser = functionChooser(taken, functions);
      if (ir === undefined) return h("div", {}, faults(diagnostics ?? []), chooser);
      // Work on the last text must not go on with this one.
      for (const { job, settings } of shelf.entries) {
        if ([settings.slash, settings.schemes].flat().includes(userScheme)) job.stop("waiting");
      }
      app.running = undefined;
      app.catalogue = await app.lab.call("addScheme", { name: userScheme }, { attachment: new Blob([ir]) });
      app.running = { source, entry };
      signal.throwIfAborted();
      if (store.state.source === source) schemeDrafts.keep({ ...store.state, entry });
      store.adjust({ source, entry, schemes: [...new Set([userScheme, ...store.state.schemes])] });
      const ofDivision = { subject: "", detail: userScheme };
      const verdict = h(
        "p",
        { class: "verdict", role: "status" },
        ["The function ", h("code", {}, taken), " runs, as ", h("code", {}, userScheme), ". "],
        [linkTo(store, { view: "map", ...ofDivision }, "Map it"), ", "],
        [linkTo(store, { view: "inspect", ...ofDivision }, "trace a quotient"), " or "],
        [linkTo(store, { view: "survey", ...ofDivision }, "survey it"), "."],
      );
      return h("div", {}, verdict, chooser);
    });
  }

  function showText(): void {
    const { state } = store;
    const start = original.base === state.base ? original.source : "";
    // An emptied box reads as "unchanged", and must not fill up again under the user's hands.
    if (state.source || !box.element.contains(document.activeElement)) box.text = state.source || start;
    reset.hidden = state.source === "" || state.source === start;
    if (box.text !== checked) running.clear();
    waiting.hidden = isRunning(app, state) || !state.schemes.includes(userScheme);
  }

  const element = h(
    "div",
    { class: "drawer" },
    h("h2", {}, "Is my division any good?"),
    h(
      "p",
      { class: "caption" },
      "Edit a scheme’s Go, or write your own. It is compiled in this browser, and then mapped, traced and ranked like the rest.",
    ),
    controls.element,
    h(
      "div",
      { class: "columns workbench" },
      h("div", {}, loading.element, box.element, running.element, waiting),
      languageNotes(),
    ),
  );
  return compose(element, [controls], ({ base }, visit) => {
    loading.want(base, visit, async ({ signal }) => {
      const source = await frontEnd.source(base);
      signal.throwIfAborted();
      original = { base, source };
      showText();
      return h("div");
    });
    showText();
  });
}
