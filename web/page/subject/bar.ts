import type { FormulaFault, Reading } from "../../module/lab";
import { type App, compose, isRunning, type Part } from "../app";
import { type Child, fill, h, problem } from "../dom";
import { isRevision } from "../drafts";
import { typeset } from "../mathml";
import { dropDown, only, options, segmented } from "../parts/controls";
import { oneOf } from "../parts/one-of";
import { type State, userScheme } from "../state";
import { list } from "../text";
import { views } from "../views";
import { choosing, subjectOf } from "./choice";
import { editor, schemeDrafts } from "./editor";
import { gallery } from "./gallery";
import { formulaBox, Rewrites } from "./rewrites";
import { Typing } from "./typing";

/** Characters of a formula that are shown on each side of its fault. */
const context = 30;

function faultReport({ store }: App, { source, character, reason, needsReal }: FormulaFault): Child {
  const letters = [...source];
  const stretch = (from: number, to: number) => letters.slice(Math.max(from, 0), to).join("");
  const marked = h("mark", {}, letters[character - 1] ?? "\u00a0");
  const declare = () => store.go({ real: [...new Set([...store.state.real, ...(needsReal ?? [])])] });
  const report = problem(reason);
  if (character > 0) {
    const around = [stretch(character - 1 - context, character - 1), marked, stretch(character, character + context)];
    report.append(" ", h("code", {}, around));
  }
  return [report, needsReal && h("button", { onclick: declare }, `Make ${list(needsReal)} real`)];
}

/** A box for each variable of a formula, which says whether it is real. */
function kindControls({ store }: App): { element: HTMLElement; show(reading: Reading): void } {
  const boxes = h("div", { class: "buttons" });
  const element = h("div", { class: "field", role: "group", "aria-label": "Real" }, h("span", {}, "Real"), boxes);
  const box = (name: string) => {
    const onchange = () => {
      const others = store.state.real.filter((other) => other !== name);
      // A complex value would no longer do.
      const at = Object.fromEntries(
        Object.entries(store.state.at).filter(([other]) => other !== name || !input.checked),
      );
      store.go({ real: input.checked ? [...others, name] : others, at, vary: "", viewport: null });
    };
    const input = h("input", { type: "checkbox", value: name, onchange });
    return h("label", { class: "formula" }, input, name);
  };
  let listed = "";
  return {
    element,
    show({ kind, variables }) {
      const names = variables.map(({ name }) => name);
      element.hidden = kind !== "formula" || names.length === 0;
      if (listed !== names.join()) fill(boxes, names.map(box));
      listed = names.join();
      for (const [i, input] of boxes.querySelectorAll("input").entries()) input.checked = variables[i]?.kind === "real";
    },
  };
}

function functionList(app: App): Part {
  const { lab, store } = app;
  const none = h("option", { value: "", disabled: true }, "Function");
  const choose = () => {
    // From one function to another the map stays as it is, so that they can be compared.
    const { map, picture, viewport } = store.state;
    const same = app.reading.kind === "function" && { map, picture, viewport };
    store.go({ ...choosing(store.state, select.value), ...same });
  };
  const select = h("select", { "aria-label": "Function", onchange: choose }, none);
  const mark = () => {
    select.value = subjectOf(store.state).subject?.trim() ?? "";
    if (select.selectedIndex < 0) select.value = "";
  };
  let listed = "";
  return {
    element: select,
    show({ tier }) {
      mark();
      if (tier === listed) return;
      listed = tier;
      lab.call("functions", { tier }).then((names) => {
        fill(select, none, options(names.map((name) => [name, name])));
        mark();
      });
    },
  };
}

function slashControl(app: App): Part {
  const names = app.catalogue.schemes.map(({ name }) => name).filter((name) => name !== "exact");
  const yours = h("option", { value: userScheme }, userScheme);
  const choices = [options([["", "exact"], ...names.map((name): [string, string] => [name, name])]), yours];
  const control = only(() => app.reading.divides, dropDown(app, "slash", "Divide by", choices));
  return compose(control.element, [control], (state) => {
    yours.hidden = !isRunning(app, state);
  });
}

/** What every tab studies: division, a function, or a formula with its rewrites. The editor of schemes is its drawer. */
export function subjectBar(app: App): Part {
  const { store } = app;
  const typing = new Typing(app, showReading);
  const box = formulaBox("Formula", typing, () => {
    const { state } = typing;
    const earlier = subjectOf(state).subject;
    const isAnother = !earlier || !box.value || !isRevision(earlier, box.value);
    typing.type(isAnother ? choosing(state, box.value) : { subject: box.value, vary: "" });
  });
  box.placeholder = "or type a formula, such as (exp(z) - 1)/z";
  const division = h("button", { onclick: () => store.go(choosing(store.state, "")) }, "Division");
  const toggleDrawer = () => {
    const { drawer, source } = store.state;
    store.go(drawer ? { drawer: "" } : { drawer: "editor", ...(!source && schemeDrafts.all[0]) });
  };
  const opener = h("button", { onclick: toggleDrawer }, "Write a scheme");
  const functions = functionList(app);
  const shown = h("div", { class: "typeset", role: "region", "aria-label": "The subject, typeset", tabindex: 0 });
  const kinds = kindControls(app);
  const tier = only(
    (state) => state.tier === "fast" || app.device.adapter !== undefined,
    segmented(app, "tier", "Tier", { precise: "precise", fast: "fast" }),
  );
  const slash = slashControl(app);
  const rewrites = new Rewrites(app, typing);
  const details = h("div", { class: "reading" }, shown, kinds.element, slash.element, tier.element, rewrites.element);
  const faults = h("div", { class: "faults" });
  const closed: Part = { element: h("div"), show() {} };
  const drawer = oneOf(
    h("div"),
    (state) => state.drawer,
    (name) => (name ? editor(app) : closed),
  );
  const choices = [division, functions.element, box, gallery(app), opener];
  const element = h(
    "section",
    { class: "subject", "aria-label": "Subject" },
    h("div", { class: "choice" }, h("span", {}, "Subject"), choices),
    details,
    faults,
    drawer.element,
  );

  function showReading(reading: Reading): void {
    const [own] = reading.candidates;
    details.hidden = reading.kind === "division";
    division.ariaPressed = String(details.hidden);
    // While a formula is half typed, the last whole one stays, faded, so that the page does not jump at every key.
    details.classList.toggle("unread", !own);
    if (own || details.hidden) {
      fill(shown, typeset(own?.lines ?? []));
      kinds.show(reading);
      rewrites.typeset(reading);
    }
    fill(faults, !typing.isPending && reading.fault && faultReport(app, reading.fault));
  }

  return compose(element, [functions, slash, tier, drawer], (state: State) => {
    // A lesson shows its own subject, unless a link has given it one that must be mended.
    element.hidden = state.view === "tour" && !app.reading.fault;
    opener.ariaExpanded = String(state.drawer !== "");
    document.documentElement.dataset.drawer = state.drawer;
    if (typing.isPending) return;
    const { subject = "", also = [] } = subjectOf(state);
    if (box.value !== subject) box.value = subject;
    box.title = views[state.view].fixedSubject ? "This tab is about division. A formula opens on the map." : "";
    rewrites.show([...also]);
    showReading(app.reading);
  });
}
