import { type App, canRun, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { dropDown, only, options, textBox, toolbar } from "../parts/controls";
import { formatControl } from "../parts/format-controls";
import { intro, noSchemes } from "../parts/intro";
import { schemePicker } from "../parts/scheme-picker";
import { speedReport } from "../parts/speed-report";
import { Task } from "../parts/task";
import { withJSON } from "../share/offers";

const operands: [string, string][] = [
  ["sparse", "moderate, with zero parts"],
  ["bits", "any finite bits"],
  ["cancel", "a numerator cancels"],
  ["circle", "on the unit circle"],
];

/** Enough to leave a GPU's caches, and little enough for a phone's memory. */
const mebibytesOnAGPU = 96;

const leads = {
  division:
    "Each scheme divides the same arrays on your own device, in turn with a baseline, and its quotients are judged. A GPU spends most of such work waiting for memory, which leaves time to get the answer right. A benchmark needs the device to itself, so it ends if you leave this view.",
  function:
    "The function runs over long arrays on your own device, and on a GPU takes turns with a copy of the same bytes. Name other functions to time them beside it. A benchmark ends if you leave this view.",
};

export function speedView(app: App): Part {
  const task = new Task("Timing");
  const timesSchemes = () => app.reading.kind !== "function";
  const functions = textBox(app, "timedFunctions", "Functions too", 22);
  functions.input.placeholder = "sin, fast.sin, csqrt";
  const controls = toolbar(
    only(timesSchemes, dropDown(app, "timedOperands", "Operands", options(operands))),
    formatControl(app),
    only(timesSchemes, schemePicker(app)),
    functions,
  );
  const button = h("button", { class: "primary" }, "Run the benchmark");
  controls.element.append(button);
  const noGPU = h(
    "p",
    { class: "note" },
    "The page is not computing on a real GPU, so these are the speeds of this computer’s CPU in the browser. They say nothing of a GPU’s, or of a native program’s.",
  );
  const [top, untimed] = [h("div"), h("p", { class: "note" })];

  return compose(h("div", {}, top, controls.element, untimed, noGPU, task.element), [controls], (state, visit) => {
    const { kind, subject, candidates } = app.reading;
    fill(top, intro("What does accuracy cost?", leads[timesSchemes() ? "division" : "function"]));
    noGPU.hidden = app.device.adapter?.software === false;
    untimed.hidden = kind === "division" || (kind === "function" && !subject.also && candidates.length < 2);
    fill(
      untimed,
      kind === "formula"
        ? "A formula cannot be timed as a whole. This times the chosen schemes of division, and any functions that you name, such as those that the formula calls."
        : "This times Argand’s own function. Its textbook form and rewrites are formulas, which cannot be timed.",
    );
    const own = timesSchemes()
      ? state.schemes.filter((name) => canRun(app, name, state))
      : [...(subject.tier === "fast" ? [`fast.${subject.subject}`] : []), subject.subject ?? ""];
    const names = [...own, ...state.timedFunctions.split(/[\s,]+/).filter(Boolean)];
    button.disabled = names.length === 0;
    if (button.disabled) return task.clear(noSchemes());
    const request = {
      format: state.format,
      names,
      distributions: [state.timedOperands],
      rounds: 7,
      ...(app.device.adapter?.software === false && { mebibytes: mebibytesOnAGPU }),
    };
    // Leaving the view ends a benchmark: other views would compete for the device. The lab holds long work meanwhile.
    task.offer(button, requestKey(app, request), visit, async (options) => {
      const report = await app.lab.call("bench", request, options);
      return withJSON(speedReport(report), "bench", report);
    });
  });
}
