import { type App, chosenSchemes, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { widthOf } from "../formats";
import { toolbar } from "../parts/controls";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { inInstalments } from "../parts/instalments";
import { intro, noSchemes } from "../parts/intro";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { userScheme } from "../state";
import { count } from "../text";

export function censusView(app: App): Part {
  const task = new Task("Counting");
  const controls = toolbar(
    formatControl(app, "censusFormat"),
    arithmeticControl(app),
    schemePicker(app, (state) => state.censusFormat),
  );
  const button = h("button", { class: "primary" }, "Take the census");
  controls.element.append(button);
  const slow = h(
    "p",
    { class: "note" },
    "Without a real GPU, a census takes a minute or more for each scheme. It goes on while you use the other views, and you can stop it and go on later, for as long as this page stays open.",
  );
  const lead = h("span");
  return compose(
    h("div", {}, intro("Every division there is", lead), controls.element, slow, task.element),
    [controls],
    (state, visit) => {
      const { censusFormat: format, arithmetic } = state;
      const width = widthOf(format);
      slow.hidden = app.device.adapter?.software === false || width < 7;
      fill(
        lead,
        `Four operands of ${width} bits make ${count(2 ** (4 * width))} divisions, few enough to try them all. The result is a proof about the format, and no estimate.`,
      );
      const schemes = chosenSchemes(app, { ...state, format }).toSorted();
      if (schemes.length === 0) {
        button.disabled = true;
        return task.clear(noSchemes());
      }
      const request = { format, schemes, arithmetic };
      // Unlike `requestKey`, this lets minutes of counting outlast a change of device or of code that they do not depend on.
      const key = [request, arithmetic === "hardware" && app.device.name, schemes.includes(userScheme) && app.running];
      const plan = inInstalments(app, JSON.stringify(key), 2 ** 16, (instalment, options) =>
        app.lab.call("census", { ...request, ...instalment }, options),
      );
      task.follow(`Census of ${format}`, plan, state, visit, button);
    },
  );
}
