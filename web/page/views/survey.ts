import { type App, chosenSchemes, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { arithmeticControl, dropDown, formatControl, only, options, textBox, toolbar } from "../parts/controls";
import { intro, noSchemes } from "../parts/intro";
import { fullReport } from "../parts/report";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import type { State } from "../state";
import { count, sentence } from "../text";

const sampleCounts = [1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

export function surveyView(app: App): Part {
  const { distributions } = app.catalogue;
  const isRange = (state: State) => state.distribution === "range";
  const controls = toolbar(
    dropDown(app, "distribution", "Operands", options(distributions.map(({ name }) => [name, name]))),
    only(isRange, textBox(app, "low", "From", 7)),
    only(isRange, textBox(app, "high", "To", 7)),
    dropDown(app, "samples", "Samples", options(sampleCounts.map((n) => [String(n), count(n)]))),
    textBox(app, "seed", "Seed", 5),
    formatControl(app),
    arithmeticControl(app),
    schemePicker(app),
  );
  const summary = h("p", { class: "caption" });
  const task = new Task("Surveying");
  const lead =
    "Random operands, drawn as you choose, go through each scheme. A seed gives the same samples on every device, so any case can be replayed.";

  return compose(
    h("div", {}, intro("How often does each scheme fail?", lead), controls.element, summary, task.element),
    [controls],
    (state, visit) => {
      const { format, arithmetic, distribution, samples, low, high } = state;
      const drawn = distributions.find(({ name }) => name === distribution);
      fill(summary, drawn && [h("b", {}, drawn.name), ` · ${sentence(drawn.summary)}`]);
      const schemes = chosenSchemes(app, state);
      if (schemes.length === 0) return task.clear(noSchemes());
      const seed = state.seed.trim().replace(/^0+(?=\d)/, "");
      const request = {
        format,
        arithmetic,
        schemes,
        distribution,
        samples,
        seed,
        ...(isRange(state) && { low, high }),
      };
      task.want(requestKey(app, request), visit, async (options) => {
        if (!/^\d{1,19}$/.test(seed)) throw new Error("the seed should be a whole number of at most 19 digits");
        return fullReport(app, await app.lab.call("survey", request, options));
      });
    },
  );
}
