import type { Diagnostic } from "../../module/lab";
import { type App, canRun, compose, linkTo, type Part } from "../app";
import { h } from "../dom";
import { FrontEnd } from "../front-end";
import { sceneControls } from "../map/controls";
import { MapGrid } from "../map/grid";
import type { Subject } from "../map/panel";
import { CodeBox } from "../parts/code-box";
import { arithmeticControl, dropDown, formatControl, options, toolbar } from "../parts/controls";
import { intro } from "../parts/intro";
import { quickRanking } from "../parts/quick-ranking";
import { Task } from "../parts/task";
import { type State, userScheme } from "../state";

function subjects(app: App, state: State): Subject[] {
  const { arithmetic, base } = state;
  const yours = { scheme: userScheme, arithmetic, title: userScheme, byline: "The text above, as last run" };
  const original = { scheme: base, arithmetic, title: base, byline: "The scheme that you started from" };
  return canRun(app, base, state) ? [yours, original] : [yours];
}

function languageNotes(): HTMLElement {
  const code = (text: string) => h("code", {}, text);
  return h(
    "aside",
    { class: "card language" },
    h("h2", {}, "The Go that runs on a GPU"),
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

export function editorView(app: App): Part {
  const { store } = app;
  const frontEnd = new FrontEnd();
  const loading = new Task("Loading the editor");
  const running = new Task("Checking");
  const box = new CodeBox({ edit: (source) => store.adjust({ source }), run });
  const grid = new MapGrid(app, (state) => subjects(app, state));
  const mapControls = toolbar(...sceneControls(app), formatControl(app), arithmeticControl(app));
  const results = h(
    "section",
    {},
    h("h2", {}, "Your scheme, mapped"),
    mapControls.element,
    grid.element,
    quickRanking(app, grid),
  );
  const names = app.catalogue.schemes.map((scheme) => scheme.name).filter((name) => name !== userScheme);
  const controls = toolbar(
    dropDown(app, "base", "Start from", options(names.map((name) => [name, name])), { source: "" }),
  );
  const reset = h("button", { onclick: () => store.go({ source: "" }) }, "Undo my edits");
  controls.element.append(h("button", { class: "primary", title: "Ctrl+Enter", onclick: run }, "Run"), reset);
  let original = "";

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

  /** Only this, on the user's click or key, ever runs a source; one that came in a link is until then just text. */
  function run(): void {
    const source = box.text;
    running.start(source, undefined, async ({ signal }) => {
      const { ir, diagnostics } = await frontEnd.lower(source, signal);
      if (ir === undefined) return faults(diagnostics ?? []);
      app.catalogue = await app.lab.call("addScheme", { name: userScheme }, { attachment: new Blob([ir]) });
      app.runningSource = source;
      store.adjust({ source, schemes: [...new Set([userScheme, ...store.state.schemes])] });
      return h(
        "p",
        { class: "verdict", role: "status" },
        "It runs, as ",
        h("code", {}, userScheme),
        ". ",
        linkTo(store, { view: "inspector", detail: userScheme }, "Trace a quotient"),
        ", ",
        linkTo(store, { view: "survey", detail: userScheme }, "survey it"),
        " or ",
        linkTo(store, { view: "maps" }, "map it beside the others"),
        ".",
      );
    });
  }

  const lead =
    "Edit a scheme’s Go, or write your own. It is compiled in this browser, and then mapped, traced and ranked like the rest. The page’s address keeps your text, so Back brings it back.";
  const workbench = h(
    "div",
    { class: "columns workbench" },
    h("div", {}, loading.element, box.element, running.element),
    languageNotes(),
  );
  const element = h("div", {}, intro("Is my division any good?", lead), controls.element, workbench, results);

  return compose(element, [controls, mapControls], (state, visit) => {
    const showText = () => {
      const { source } = store.state;
      // An emptied box reads as "unchanged", and must not fill up again under the user's hands.
      if (source || !box.element.contains(document.activeElement)) box.text = source || original;
      reset.hidden = source === "" || source === original;
    };
    loading.want(state.base, visit, async ({ signal }) => {
      const source = await frontEnd.source(state.base);
      signal.throwIfAborted();
      original = source;
      showText();
      return h("div");
    });
    showText();
    results.hidden = !app.runningSource;
    if (app.runningSource) grid.show(state, visit);
  });
}
