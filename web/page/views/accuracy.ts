import type { UlpsRequest } from "../../module/lab";
import { type App, chosenSchemes, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { chosenArithmetic } from "../libraries";
import { accuracyReport, type Measured } from "../parts/accuracy-report";
import { dropDown, only, options, textBox, toolbar } from "../parts/controls";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { intro, noSchemes } from "../parts/intro";
import type { Plan } from "../parts/job";
import { rangeBoxes, rangesOf } from "../parts/ranges";
import { subjectName } from "../parts/ranking";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { about } from "../share/facts";
import type { State } from "../state";
import { count } from "../text";

const sampleCounts = [1e3, 1e4, 1e5, 1e6, 1e7];
const nouns = { division: "scheme", function: "function", formula: "formula" };

/** One variable's range is From and To. */
const hasSeveralVariables = ({ reading }: App) => reading.variables.length > 1;
/** A function's promise is about the arithmetic that it chooses for itself. */
const takesArithmetic = ({ reading }: App) => reading.kind !== "function";

/** A request for each scheme or candidate, by its name. */
function requestsOf(app: App, state: State): [string, UlpsRequest][] {
  const { kind, candidates, subject } = app.reading;
  const { subject: text = "z/w", real, also, tier } = subject;
  const exhaustive = state.tries === "all";
  const common = {
    function: text,
    real: real && [...real],
    also: also && [...also],
    tier,
    format: state.format,
    low: state.from.trim(),
    high: state.to.trim(),
    ...(hasSeveralVariables(app) && rangesOf(app, state)),
    exhaustive,
    samples: exhaustive ? 0 : Number(state.tries),
  };
  const arithmetic = takesArithmetic(app) ? chosenArithmetic(state.arithmetic) : undefined;
  const schemes = chosenSchemes(app, state);
  if (kind === "division") return schemes.map((scheme) => [scheme, { ...common, method: { scheme, arithmetic } }]);
  const method = { scheme: schemes[0] ?? "", arithmetic };
  return candidates.map(({ name }, i) => [name, { ...common, method, candidate: i === 0 ? "" : name }]);
}

function planOf(app: App, requests: [string, UlpsRequest][], tries: string): Plan {
  const finished: Measured[] = [];
  return {
    key: requestKey(app, [requests, tries]),
    async work({ signal, onProgress }) {
      if (!/^(all|[1-9]\d{0,14})$/.test(tries))
        throw new Error("the number of arguments should be a whole number above 0");
      for (const [name, request] of requests.slice(finished.length)) {
        const before = finished.length;
        const report = await app.lab.call("ulps", request, {
          signal,
          onProgress: (done, total) => onProgress(before * total + done, requests.length * total),
        });
        finished.push({ name, report, arithmetic: request.method?.arithmetic ?? "ieee" });
      }
      return () => accuracyReport(app, finished);
    },
  };
}

export function accuracyView(app: App): Part {
  const [from, to] = [textBox(app, "from", "From", 7), textBox(app, "to", "To", 7)];
  from.input.placeholder = "min";
  to.input.placeholder = "max";
  const counts = options([...sampleCounts.map((n): [string, string] => [String(n), count(n)]), ["all", "every one"]]);
  const controls = toolbar(
    formatControl(app),
    from,
    to,
    only(() => hasSeveralVariables(app), rangeBoxes(app)),
    dropDown(app, "tries", "Arguments", counts),
    only(() => takesArithmetic(app), arithmeticControl(app)),
    only(() => app.reading.kind === "division", schemePicker(app)),
  );
  const slow = h(
    "p",
    { class: "note" },
    "Without a real GPU, trying every f32 takes hours here. A narrow range is quick.",
  );
  const top = h("div");
  const task = new Task("Measuring");

  return compose(h("div", {}, top, controls.element, slow, task.element), [controls], (state, visit) => {
    const { kind, variables } = app.reading;
    const lead = `A ${nouns[kind]} runs here, on arguments from all over its domain, and each result is held against the true value. A correctly rounded result is at most half an ulp off.`;
    fill(top, intro(`How far off is each ${nouns[kind]}?`, lead));
    const hasOneNumber = variables.length === 1 && variables[0]?.kind !== "complex";
    counts.at(-1)?.toggleAttribute("disabled", !hasOneNumber && !hasSeveralVariables(app));
    slow.hidden = state.tries !== "all" || state.format !== "f32" || app.device.adapter?.software === false;
    const requests = requestsOf(app, state);
    if (requests.length === 0) return task.clear(noSchemes());
    about(task.element, {
      ...app.reading.subject,
      schemes: kind === "division" ? undefined : chosenSchemes(app, state),
    });
    task.follow(`Accuracy of ${subjectName(app)}`, planOf(app, requests, state.tries), state, visit);
  });
}
