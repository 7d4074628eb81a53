import type { Attempt, CallOptions, ExplainRequest, Inspection } from "../../module/lab";
import { type App, canRun, type Part, requestKey, valuesAt } from "../app";
import { type Child, fill, h } from "../dom";
import { arithmeticNamed } from "../formats";
import { folded, libraryNamed } from "../libraries";
import { about } from "../share/facts";
import { jsonOffer, offer } from "../share/offers";
import { givenResult, initial, type State, userScheme } from "../state";
import { list, roundoffs, sentence } from "../text";
import { isReal } from "./classes";
import { comparisonControl, rivalTrace } from "./comparison";
import { NeighbourhoodChart } from "./neighbourhood";
import { offeredRewrites } from "./offered-rewrites";
import { isJudged, judgedCells, partHeadings, resultsTable } from "./results-table";
import { byline } from "./scheme-picker";
import { Task } from "./task";
import { findings, trace } from "./trace";

/** The pieces that a view makes its picture of one value from. Each is hidden while it has nothing to show. */
export interface Pieces {
  /** On operands that were rounded, and the like. A view that does not place them gets them first. */
  notes: HTMLElement;
  results: HTMLElement;
  /** The chosen trace, and beside it that of `state.against`. */
  steps: HTMLElement;
  /** The control for `state.against`. A view that does not place it has no comparison. */
  comparison: HTMLElement;
  /** They are measured only if the view places them. */
  rewrites: HTMLElement;
  grid: HTMLElement;
}

interface Answer {
  key: string;
  request: ExplainRequest;
  inspection: Inspection;
  rows: { attempt: Attempt; element: HTMLElement }[];
  /** What is chosen until the reader chooses. */
  byDefault: string | undefined;
}

const firstInexact = (attempts: Attempt[]) => (attempts.find((one) => one.class !== "exact") ?? attempts[0])?.name;

/** Why a scheme or a library has no result in a state, if it has none. */
export function obstacleTo(app: App, name: string, state: State): string | undefined {
  const library = libraryNamed(app, name);
  if (library ? library.formats.includes(state.format) : canRun(app, name, state)) return undefined;
  const formats = (library ?? app.catalogue.schemes.find((scheme) => scheme.name === name))?.formats;
  if (name === userScheme && (!formats || formats.includes(state.format))) return "Run it in the editor first.";
  return `It does not run in ${state.format}, only in ${list([...(formats ?? [])])}.`;
}

function conditionNote({ condition }: Inspection): Child {
  return (
    condition !== undefined &&
    h(
      "p",
      { class: "caption condition" },
      ["The condition number is ", h("b", {}, roundoffs(condition)), ": a small relative change in the arguments "],
      "is magnified so many times in the true value. A stable formula errs by about as many roundoffs, or by a few.",
    )
  );
}

/**
 * The subject at the state's point, under some schemes or its candidates, one of which is chosen. For another subject than
 * division, `schemesOf` gives what `chosenSchemes` does. It fires "worked" when it has a new answer.
 */
export class Inspector extends EventTarget implements Part {
  readonly element: HTMLElement;
  readonly #task = new Task();
  readonly #rival = new Task();
  readonly #rewrites = new Task("Measuring rewrites");
  readonly #notes = h("div", { class: "notes follows" });
  readonly #trace = h("section", { class: "card trace" });
  readonly #steps = h("div", { class: "sides follows" }, this.#trace, this.#rival.element);
  readonly #chart = new NeighbourhoodChart();
  readonly #grid = h("div", { class: "follows" }, this.#chart.element);
  readonly #comparison: Part;
  #wanted = "";
  #answer: Answer | undefined;
  #traced: { answer?: Answer; key?: string; attempt?: Attempt } = {};

  constructor(
    readonly app: App,
    readonly schemesOf: (state: State) => string[],
    arrange: (pieces: Pieces) => Child,
  ) {
    super();
    const [notes, results, rewrites] = [this.#notes, this.#task.element, this.#rewrites.element];
    results.classList.add("answer");
    this.#comparison = comparisonControl(app);
    const comparison = this.#comparison.element;
    this.element = h(
      "div",
      { class: "inspector" },
      arrange({ notes, results, steps: this.#steps, comparison, rewrites, grid: this.#grid }),
    );
    if (!this.element.contains(notes)) this.element.prepend(notes);
    this.#forget();
  }

  /** The scheme or candidate whose steps are shown, once the state's point has been worked. */
  get chosen(): string | undefined {
    const { attempt } = this.#traced;
    return this.#answer?.key === this.#wanted && attempt !== this.#answer.inspection.given ? attempt?.name : undefined;
  }

  show(state: State, visit: AbortSignal): void {
    this.#comparison.show(state, visit);
    const request = this.#requestOf(state);
    const plain = this.#requestOf({ ...state, arithmetic: initial.arithmetic });
    const key = requestKey(this.app, request);
    if (key !== this.#wanted) this.#rewrites.clear();
    this.#wanted = key;
    this.#task.want(key, visit, async (options) => {
      try {
        const element = await this.#work(key, request, plain, options);
        this.#follow(this.app.store.state, visit);
        this.dispatchEvent(new Event("worked"));
        return element;
      } catch (failure) {
        if (!options.signal.aborted) this.#forget();
        throw failure;
      }
    });
    this.#follow(state, visit);
  }

  #requestOf(state: State): ExplainRequest {
    const { format, arithmetic, dividend, divisor, given } = state;
    const { kind, subject } = this.app.reading;
    const point = kind === "division" ? { dividend, divisor } : { ...subject, arguments: valuesAt(this.app, state) };
    return { ...point, format, arithmetic, schemes: this.schemesOf(state), given: given.trim() };
  }

  #forget(): void {
    this.#answer = undefined;
    this.#traced = {};
    this.#rival.clear();
    fill(this.#trace);
    for (const piece of [this.#notes, this.#steps, this.#grid]) piece.hidden = true;
  }

  /** The default is chosen in the `plain` request, under ieee, so that another arithmetic does not change it. */
  async #work(
    key: string,
    request: ExplainRequest,
    plain: ExplainRequest,
    { signal }: Required<Omit<CallOptions, "attachment">>,
  ): Promise<HTMLElement> {
    const { lab } = this.app;
    const isPlain = request.arithmetic === plain.arithmetic;
    const usual = isPlain ? undefined : await lab.call("explain", { ...plain, noRewrites: true }, { signal });
    const usualName = usual && firstInexact(usual.schemes);
    const schemes = [...(request.schemes ?? []), ...(usualName && !request.subject ? [usualName] : [])];
    const inspection = await lab.call("inspect", { ...request, schemes, noRewrites: true }, { signal });
    signal.throwIfAborted();
    const { given, exact, notes, resultNames } = inspection;
    const rows = [given ?? [], inspection.schemes]
      .flat()
      .map((attempt) => ({ attempt, element: this.#row(attempt, attempt === given) }));
    this.#answer = { key, request, inspection, rows, byDefault: usualName ?? firstInexact(inspection.schemes) };

    const sample = rows[0]?.attempt.result;
    fill(
      this.#notes,
      notes?.map((note) => h("p", { class: "note" }, sentence(note))),
    );
    this.#notes.hidden = !notes?.length;
    this.#steps.hidden = false;
    this.#grid.hidden = !sample || isReal(sample) || !!resultNames || !exact;
    about(this.element, request);
    this.#chart.show(inspection);

    const table = resultsTable(
      request.subject ? "Candidate" : "Scheme",
      exact,
      rows.map((row) => row.element),
      resultNames ?? partHeadings(sample),
    );
    const name = request.subject ? "value" : "quotient";
    // It is what `argand explain` prints, which has the rewrites and no grid.
    return offer(h("div", {}, table, conditionNote(inspection)), {
      ...jsonOffer(name, () => []),
      async make(options) {
        const explanation = await lab.call("explain", { ...request, schemes }, options);
        return jsonOffer(name, () => [explanation]).make(options);
      },
    });
  }

  /** Shows what depends on the answer and on the reader's choice. */
  #follow(state: State, visit: AbortSignal): void {
    const answer = this.#answer;
    if (answer?.key !== this.#wanted) return;
    const { app } = this;
    const { request, inspection } = answer;
    const against = this.element.contains(this.#comparison.element) ? state.against : "";
    const chosen = this.#choose(answer, { ...state, against });
    this.#rival.element.hidden = !chosen || !against;
    if (chosen && against) {
      this.#rival.want(JSON.stringify([answer.key, chosen.name, against]), visit, async ({ signal }) =>
        h("section", { class: "card trace" }, await rivalTrace(app, request, chosen, against, signal)),
      );
    } else this.#rival.clear();

    const [own] = inspection.schemes;
    const fails = own && isJudged(own) && own.class !== "exact" && own.class !== "close";
    if (fails && request.subject && own.trace?.length && this.element.contains(this.#rewrites.element)) {
      this.#rewrites.want(answer.key, visit, (options) => offeredRewrites(app, request, options));
    }
  }

  #choose(answer: Answer, state: State): Attempt | undefined {
    const { detail, against } = state;
    const key = JSON.stringify([detail, against]);
    if (answer === this.#traced.answer && key === this.#traced.key) return this.#traced.attempt;
    const { rows, request, inspection, byDefault } = answer;
    const spelt = request.subject ? String : folded;
    const named = (name = "") => rows.find(({ attempt }) => spelt(attempt.name) === spelt(name))?.attempt;
    const obstacle = !request.subject && !named(detail) && obstacleTo(this.app, detail, state);
    const attempt = obstacle ? undefined : (named(detail) ?? named(byDefault) ?? inspection.schemes[0]);
    this.#traced = { answer, key, attempt };
    for (const row of rows) row.element.ariaCurrent = String(row.attempt === attempt);
    this.#chart.highlight(attempt?.name ?? "");
    if (!attempt) fill(this.#trace, h("h2", {}, h("code", {}, detail), " has no result"), h("p", {}, obstacle));
    else if (attempt === inspection.given) fill(this.#trace, this.#aboutGiven(attempt, inspection));
    else
      fill(this.#trace, trace(this.app, attempt, arithmeticNamed(against) && (attempt.arithmetic ?? state.arithmetic)));
    return attempt;
  }

  #aboutGiven(given: Attempt, { schemes, subject }: Inspection): Child {
    const twins = schemes.filter(({ result }) => result.hex === given.result.hex);
    const kind = subject ? "candidate" : "scheme";
    const open = ({ name }: Attempt) => {
      const onclick = () => {
        this.app.store.go({ detail: name });
        // This button goes with the card that it is on.
        const row = this.#answer?.rows.find(({ attempt }) => attempt.name === name);
        row?.element.querySelector("button")?.focus({ preventScroll: true });
      };
      return h("button", { onclick }, name);
    };
    return [
      h("h2", {}, "Your result"),
      findings(given),
      h(
        "p",
        {},
        "It comes from your own code, so it has no steps to show. ",
        twins.length > 0
          ? "These give the same bits, and their steps may be yours:"
          : `No ${kind} in the table gives the same bits.`,
      ),
      twins.length > 0 && h("div", { class: "buttons" }, twins.map(open)),
    ];
  }

  #row(attempt: Attempt, isGiven: boolean): HTMLElement {
    const choose = () => {
      this.app.store.adjust({ detail: isGiven ? givenResult : attempt.name });
      this.#steps.scrollIntoView({ block: "nearest" });
    };
    const title = this.app.reading.kind === "division" && !isGiven && byline(this.app, attempt.name);
    const name = h("button", { class: "name", title }, isGiven ? "Your result" : attempt.name);
    return h(
      "tr",
      { "data-scheme": attempt.name, onclick: choose },
      h("th", { scope: "row" }, name),
      judgedCells(attempt),
    );
  }
}
