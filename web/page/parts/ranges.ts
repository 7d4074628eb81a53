import type { App, Part } from "../app";
import { fill, h } from "../dom";
import type { State } from "../state";
import { labelled } from "./controls";

function rangeOf({ ranges }: State, name: string): string {
  return Object.hasOwn(ranges, name) ? (ranges[name] ?? "") : "";
}

/** The ranges and the fixed values of the subject's variables, as a request has them. */
export function rangesOf({ reading }: App, state: State) {
  const given = reading.variables.map(({ name }) => [name, rangeOf(state, name).trim()] as const);
  const bounds = (text: string) => {
    const [low, high] = text.split(/:(.*)/s).map((end) => end.trim());
    return { low, high };
  };
  return {
    ranges: Object.fromEntries(
      given.filter(([, text]) => text.includes(":")).map(([name, text]) => [name, bounds(text)]),
    ),
    fixed: Object.fromEntries(given.filter(([, text]) => text && !text.includes(":"))),
  };
}

/** A box for each of the subject's variables. */
export function rangeBoxes(app: App): Part {
  const element = h("div", { class: "ranges" });
  let boxes: { name: string; input: HTMLInputElement; shown?: string }[] = [];

  function box(name: string) {
    const change = () => {
      const all = Object.entries({ ...app.store.state.ranges, [name]: input.value.trim() });
      app.store.go({ ranges: Object.fromEntries(all.filter(([, text]) => text)) });
    };
    const input = h("input", {
      type: "text",
      size: 17,
      placeholder: "low:high or value",
      spellcheck: "false",
      autocomplete: "off",
      autocapitalize: "off",
      onchange: change,
    });
    return { name, input };
  }

  return {
    element,
    show(state) {
      const names = app.reading.variables.map(({ name }) => name);
      if (names.join() !== boxes.map(({ name }) => name).join()) {
        boxes = names.map(box);
        fill(
          element,
          boxes.map(({ name, input }) => labelled(`Range of ${name}`, input)),
        );
      }
      for (const each of boxes) {
        // What is being typed survives changes of other fields.
        if (rangeOf(state, each.name) !== each.shown) each.input.value = rangeOf(state, each.name);
        each.shown = rangeOf(state, each.name);
      }
    },
  };
}
