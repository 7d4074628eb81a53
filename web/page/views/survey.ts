import type { SurveyRequest } from "../../module/lab";
import { type App, chosenSchemes, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { dropDown, only, options, textBox, toolbar } from "../parts/controls";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { inInstalments } from "../parts/instalments";
import { intro, noSchemes } from "../parts/intro";
import { rangeBoxes, rangesOf } from "../parts/ranges";
import { subjectName } from "../parts/ranking";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import type { State } from "../state";
import { count, sentence } from "../text";

const sampleCounts = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

function fits({ reading: { kind, variables } }: App, distribution: string): boolean {
  if (kind === "division") return true;
  return distribution === "circle" ? variables.some((each) => each.kind === "complex") : distribution !== "cancel";
}

/** The state's distribution may have been chosen for another subject. */
function distributionIn(app: App, { distribution }: State): string {
  return fits(app, distribution) ? distribution : "moderate";
}

/** The survey of the subject in a state; undefined for division without a scheme. */
function surveyRequest(app: App, state: State): SurveyRequest | undefined {
  const { format, arithmetic, samples, low, high } = state;
  const [schemes, distribution] = [chosenSchemes(app, state), distributionIn(app, state)];
  if (app.reading.kind === "division" && schemes.length === 0) return undefined;
  const seed = state.seed.trim().replace(/^0+(?=\d)/, "");
  const bounds = { ...(distribution === "range" && { low, high }), ...rangesOf(app, state) };
  return { ...app.reading.subject, format, arithmetic, schemes, distribution, samples, seed, ...bounds };
}

function checked(request: SurveyRequest): SurveyRequest {
  if (!/^\d{1,19}$/.test(request.seed)) throw new Error("the seed should be a whole number of at most 19 digits");
  return request;
}

export function surveyView(app: App): Part {
  const { distributions } = app.catalogue;
  const isDivision = () => app.reading.kind === "division";
  const isRange = (state: State) => state.distribution === "range";
  const choices = options(distributions.map(({ name }) => [name, name]));
  const controls = toolbar(
    dropDown(app, "distribution", "Operands", choices),
    only(isRange, textBox(app, "low", "From", 7)),
    only(isRange, textBox(app, "high", "To", 7)),
    rangeBoxes(app),
    dropDown(app, "samples", "Samples", options(sampleCounts.map((n) => [String(n), count(n)]))),
    textBox(app, "seed", "Seed", 5),
    formatControl(app),
    arithmeticControl(app),
    only(isDivision, schemePicker(app)),
  );
  const [top, summary] = [h("div"), h("p", { class: "caption" })];
  const task = new Task("Surveying");

  return compose(h("div", {}, top, controls.element, summary, task.element), [], (state, visit) => {
    const [noun, drawn] = isDivision() ? ["scheme", "operands"] : ["candidate", "arguments"];
    const lead = `Random ${drawn}, drawn as you choose, go through each ${noun}. A seed gives the same samples on every device, so any case can be replayed.`;
    fill(top, intro(`How often does each ${noun} fail?`, lead));
    const distribution = distributionIn(app, state);
    for (const choice of choices) choice.hidden = choice.disabled = !fits(app, choice.value);
    controls.show({ ...state, distribution }, visit);
    const law = distributions.find(({ name }) => name === distribution);
    fill(
      summary,
      law && [h("b", {}, law.name), ` · ${sentence(law.summary)}`],
      !isDivision() &&
        " A variable with a range or a value keeps to that instead. A complex one’s range bounds its parts: their magnitudes, unless it starts below 0.",
    );

    const request = surveyRequest(app, state);
    if (!request) return task.clear(noSchemes());
    // A formula's true value can take a thousand times as long as a quotient's.
    const plan = inInstalments(app, requestKey(app, request), isDivision() ? 100_000 : 1000, (instalment, options) =>
      app.lab.call("survey", { ...checked(request), ...instalment }, options),
    );
    task.follow(`Survey of ${subjectName(app)}`, plan, state, visit);
  });
}
