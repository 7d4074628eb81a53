import { byteFormats } from "../../module/types/lists";
import { type App, chosenSchemes, compose, type Part } from "../app";
import { h } from "../dom";
import { arithmeticControl, segmented, toolbar } from "../parts/controls";
import { intro, noSchemes } from "../parts/intro";
import { fullReport } from "../parts/report";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { count } from "../text";

export function censusView(app: App): Part {
  const task = new Task("Counting");

  /** A census starts only on a click, and goes on while other views are on show. */
  function start(): void {
    const { state } = app.store;
    const format = state.censusFormat;
    const schemes = chosenSchemes(app, { ...state, format });
    if (schemes.length === 0) {
      task.clear(noSchemes());
      return;
    }
    const request = { format, schemes, arithmetic: state.arithmetic };
    task.start("census", undefined, async (options) => fullReport(app, await app.lab.call("census", request, options)));
  }

  const controls = toolbar(
    segmented(app, "censusFormat", "Format", Object.fromEntries(byteFormats.map((format) => [format, format]))),
    arithmeticControl(app),
    schemePicker(app, (state) => state.censusFormat),
  );
  controls.element.append(h("button", { class: "primary", onclick: start }, "Take the census"));
  const slow = h(
    "p",
    { class: "note" },
    "Without a real GPU, a census in the browser takes minutes for each scheme. The command ",
    h("code", {}, "argand census"),
    " gives the same counts sooner, with every core of the CPU.",
  );
  const lead = `Four operands of 8 bits make ${count(2 ** 32)} divisions, few enough to try them all. The result is a proof about the format, and no estimate.`;
  return compose(
    h("div", {}, intro("Every division there is", lead), controls.element, slow, task.element),
    [controls],
    () => {
      slow.hidden = app.device.adapter?.software === false;
    },
  );
}
