import { type App, chosenSchemes, compose, type Part } from "../app";
import { h } from "../dom";
import { dropDown, formatControl, options, textBox, toolbar } from "../parts/controls";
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

export function speedView(app: App): Part {
  const task = new Task("Timing");

  /** A benchmark starts only on a click, and leaving the view ends it: other views would compete for the device. */
  function start(visit: AbortSignal): void {
    const { state } = app.store;
    const names = [...chosenSchemes(app, state), ...state.timedFunctions.split(/[\s,]+/).filter(Boolean)];
    if (names.length === 0) {
      task.clear(noSchemes());
      return;
    }
    const request = {
      format: state.format,
      names,
      distributions: [state.timedOperands],
      rounds: 7,
      ...(app.device.adapter?.software === false && { mebibytes: mebibytesOnAGPU }),
    };
    task.start("bench", visit, async (options) => {
      const report = await app.lab.call("bench", request, options);
      return withJSON(speedReport(report), "bench", report);
    });
  }

  const functions = textBox(app, "timedFunctions", "Functions too", 22);
  functions.input.placeholder = "sin, fast.sin, csqrt";
  const controls = toolbar(
    dropDown(app, "timedOperands", "Operands", options(operands)),
    formatControl(app),
    schemePicker(app),
    functions,
  );
  const button = h("button", { class: "primary" }, "Run the benchmark");
  controls.element.append(button);
  const noGPU = h(
    "p",
    { class: "note" },
    "No real GPU is in use, so these are the speeds of this computer’s CPU, and say nothing of a GPU’s.",
  );
  const lead =
    "Each scheme divides the same arrays on your own device, in turn with a baseline, and its quotients are judged. A GPU spends most of such work waiting for memory, which leaves time to get the answer right.";
  return compose(
    h("div", {}, intro("What does accuracy cost?", lead), controls.element, noGPU, task.element),
    [controls],
    (_, visit) => {
      noGPU.hidden = app.device.adapter?.software === false;
      button.onclick = () => start(visit);
    },
  );
}
