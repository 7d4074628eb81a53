import type { Attempt, Complex, Inspection, Step } from "../../module/lab";
import { type App, linkTo, type Part, requestKey } from "../app";
import { type Child, fill, h, numberCell, table } from "../dom";
import { withJSON } from "../share/offers";
import type { State } from "../state";
import { roundoffs, sentence } from "../text";
import { resultCells, stepsOff, verdictTag } from "./classes";
import { NeighbourhoodChart } from "./neighbourhood";
import { byline } from "./scheme-picker";
import { Task } from "./task";

function stepRow(step: Step): HTMLElement {
  return h(
    "li",
    { class: step.culprit ? "culprit" : step.event && "event" },
    step.before?.map(({ source, text }) => h("p", { class: "aside" }, source && [h("code", {}, source), " "], text)),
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
    h("p", { class: "caption" }, linkTo(app.store, { view: "libraries", search: attempt.name }, "About this scheme")),
  ];
}

/** The cells that follow a result's name in `resultsTable`. */
export function judgedCells(attempt: Attempt): Child {
  return [
    resultCells(attempt),
    h("td", {}, verdictTag(attempt)),
    numberCell(stepsOff(attempt)),
    numberCell(attempt.class === "special" ? "–" : roundoffs(attempt.normwise)),
  ];
}

/** Results under the correct one. `subject` heads the column of their names. */
export function resultsTable(subject: string, exact: Complex, rows: Child): HTMLElement {
  const truth = h(
    "tr",
    { class: "truth" },
    h("th", { scope: "row" }, "Correct"),
    [exact.re, exact.im].map((part) => h("td", { class: "digits" }, part.text)),
    h("td", { colspan: 3 }),
  );
  const headings = [subject, "Real part", "Imaginary part", "Class", "#Steps off", "#Normwise"];
  return h("div", { class: "results" }, table("Results", headings, [truth, rows]));
}

/** The pieces that a view makes its picture of one quotient from. */
export interface Pieces {
  results: HTMLElement;
  steps: HTMLElement;
  grid: HTMLElement;
}

/** The state's division under some schemes, one of which is chosen. It fires "worked" when it has a new answer. */
export class Quotient extends EventTarget implements Part {
  readonly #task = new Task();
  readonly element = this.#task.element;
  readonly #steps = h("section", { class: "card trace" });
  readonly #chart = new NeighbourhoodChart();
  #attempts: { attempt: Attempt; row: HTMLElement }[] = [];
  #keys = { wanted: "", worked: "" };
  #traced: Attempt | undefined;

  constructor(
    readonly app: App,
    readonly schemesOf: (state: State) => string[],
    readonly arrange: (pieces: Pieces) => Child,
  ) {
    super();
  }

  /** The scheme whose steps are shown, once the state's division has been worked. */
  get chosen(): string | undefined {
    return this.#keys.wanted === this.#keys.worked ? this.#traced?.name : undefined;
  }

  show(state: State, visit: AbortSignal): void {
    const { format, arithmetic, dividend, divisor } = state;
    const request = { format, arithmetic, dividend, divisor, schemes: this.schemesOf(state) };
    const key = requestKey(this.app, request);
    this.#keys.wanted = key;
    this.#task.want(key, visit, async (options) => {
      const inspection = await this.app.lab.call("inspect", request, options);
      // Without the grid, it is what `argand explain` prints.
      const element = withJSON(this.#present(inspection), "quotient", { ...inspection, neighbourhood: undefined });
      this.#keys.worked = key;
      this.dispatchEvent(new Event("worked"));
      return element;
    });
    this.#showChosen();
  }

  #present(inspection: Inspection): HTMLElement {
    this.#attempts = inspection.schemes.map((attempt) => ({ attempt, row: this.#row(attempt) }));
    this.#chart.show(inspection);
    this.#showChosen();
    const rows = this.#attempts.map(({ row }) => row);
    const results = resultsTable("Scheme", inspection.exact, rows);
    return h(
      "div",
      {},
      inspection.notes?.map((note) => h("p", { class: "note" }, sentence(note))),
      this.arrange({ results, steps: this.#steps, grid: this.#chart.element }),
    );
  }

  #showChosen(): void {
    const shown =
      this.#attempts.find(({ attempt }) => attempt.name === this.app.store.state.detail) ??
      this.#attempts.find(({ attempt }) => attempt.class !== "exact") ??
      this.#attempts[0];
    if (!shown || shown.attempt === this.#traced) return;
    this.#traced = shown.attempt;
    for (const entry of this.#attempts) entry.row.ariaCurrent = String(entry === shown);
    fill(this.#steps, trace(this.app, shown.attempt));
    this.#chart.highlight(shown.attempt.name);
  }

  #row(attempt: Attempt): HTMLElement {
    const choose = () => {
      this.app.store.adjust({ detail: attempt.name });
      this.#steps.scrollIntoView({ block: "nearest" });
    };
    const name = h("button", { class: "name", title: byline(this.app, attempt.name) }, attempt.name);
    return h(
      "tr",
      { "data-scheme": attempt.name, onclick: choose },
      h("th", { scope: "row" }, name),
      judgedCells(attempt),
    );
  }
}
