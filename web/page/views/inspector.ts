import type { Attempt, Complex, Explanation, Step } from "../../module/lab";
import { type App, canRun, chosenSchemes, compose, linkTo, type Part, requestKey } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { resultCells, stepsOff, verdictTag } from "../parts/classes";
import { arithmeticControl, formatControl, textBox, toolbar } from "../parts/controls";
import { intro } from "../parts/intro";
import { byline } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import type { State } from "../state";
import { roundoffs, sentence } from "../text";

/** The chosen schemes and then the rest. Under `hardware` each needs a shader, so only the chosen are run. */
function schemesToExplain(app: App, state: State): string[] {
  const chosen = chosenSchemes(app, state);
  if (state.arithmetic === "hardware") return chosen;
  const all = app.catalogue.schemes.map((scheme) => scheme.name).filter((name) => canRun(app, name, state));
  return [...new Set([...chosen.filter((name) => all.includes(name)), ...all])];
}

function value(label: string, letters: string, z: Complex): HTMLElement {
  return h(
    "div",
    {},
    h("dt", {}, label, h("span", { class: "formula" }, letters)),
    h(
      "dd",
      {},
      z.text.split(/(?<![ep])(?=[+-])/).map((part) => h("span", { class: "part" }, part)),
    ),
    h("dd", {}, h("small", {}, z.hex)),
  );
}

function stepRow(step: Step): HTMLElement {
  return h(
    "li",
    { class: step.culprit ? "culprit" : step.event && "event" },
    h("code", {}, step.name && `${step.name} = `, step.source),
    h(
      "span",
      { class: "digits" },
      h("span", { class: "operation" }, `${step.values} = `),
      h("b", { title: step.result.hex }, step.result.text),
    ),
    step.event && h("p", {}, h("b", {}, step.event), step.note && ` · ${step.note}`),
  );
}

function trace(app: App, attempt: Attempt): HTMLElement[] {
  return [
    h("h2", {}, h("code", {}, attempt.name), " step by step"),
    h("p", { class: "diagnosis" }, sentence(attempt.diagnosis)),
    h("ol", { class: "steps" }, attempt.trace?.map(stepRow)),
    h("p", { class: "caption" }, linkTo(app.store, { view: "schemes", search: attempt.name }, "About this scheme")),
  ];
}

export function inspectorView(app: App): Part {
  const controls = toolbar(
    textBox(app, "dividend", "Dividend", 30),
    textBox(app, "divisor", "Divisor", 30),
    formatControl(app),
    arithmeticControl(app),
  );
  const task = new Task();
  const steps = h("section", { class: "card trace" });
  let attempts: { attempt: Attempt; row: HTMLElement }[] = [];

  function showTrace(): void {
    const shown =
      attempts.find(({ attempt }) => attempt.name === app.store.state.detail) ??
      attempts.find(({ attempt }) => attempt.class !== "exact") ??
      attempts[0];
    for (const entry of attempts) entry.row.ariaCurrent = String(entry === shown);
    fill(steps, shown && trace(app, shown.attempt));
  }

  function resultRow(attempt: Attempt): HTMLElement {
    const choose = () => {
      app.store.adjust({ detail: attempt.name });
      steps.scrollIntoView({ block: "nearest" });
    };
    return h(
      "tr",
      { "data-scheme": attempt.name, onclick: choose },
      h("th", { scope: "row" }, h("button", { class: "name", title: byline(app, attempt.name) }, attempt.name)),
      resultCells(attempt),
      h("td", {}, verdictTag(attempt)),
      numberCell(stepsOff(attempt)),
      numberCell(attempt.class === "special" ? "–" : roundoffs(attempt.normwise)),
    );
  }

  function explanation({ dividend, divisor, exact, notes, schemes }: Explanation): HTMLElement {
    attempts = schemes.map((attempt) => ({ attempt, row: resultRow(attempt) }));
    showTrace();
    const truth = h(
      "tr",
      { class: "truth" },
      h("th", { scope: "row" }, "Correct"),
      [exact.re, exact.im].map((part) => h("td", { class: "digits" }, part.text)),
      h("td", { colspan: 3 }),
    );
    const headings = ["Scheme", "Real part", "Imaginary part", "Class", "#Steps off", "#Normwise"];
    return h(
      "div",
      {},
      notes?.map((note) => h("p", { class: "note" }, sentence(note))),
      h(
        "dl",
        { class: "card operands" },
        value("Dividend", "a + bi", dividend),
        value("Divisor", "c + di", divisor),
        value("Correctly rounded quotient", "", exact),
      ),
      h(
        "div",
        { class: "columns inspection" },
        table("Results", headings, [truth, attempts.map(({ row }) => row)]),
        steps,
      ),
    );
  }

  const lead =
    "Each scheme’s answer stands under the correct one, with its wrong digits marked. Choose a scheme to see the operation at which it went astray.";
  return compose(
    h("div", {}, intro("One quotient, step by step", lead), controls.element, task.element),
    [controls],
    (state, visit) => {
      const { format, arithmetic, dividend, divisor } = state;
      const request = { format, arithmetic, dividend, divisor, schemes: schemesToExplain(app, state) };
      task.want(requestKey(app, request), visit, async (options) =>
        explanation(await app.lab.call("explain", request, options)),
      );
      showTrace();
    },
  );
}
