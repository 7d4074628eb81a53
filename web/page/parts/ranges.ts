import type { App, Part } from "../app";
import { h } from "../dom";
import type { State } from "../state";
import { entryOf } from "../state";
import { remade, typed } from "./controls";

/** The ranges and the fixed values of the subject's variables, as a request has them. */
export function rangesOf({ reading }: App, state: State) {
  const given = reading.variables.map(({ name }) => [name, entryOf(state.ranges, name).trim()] as const);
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
  const box = (name: string) =>
    typed(app, `Range of ${name}`, h("input", { type: "text", size: 17, placeholder: "low:high or value" }), {
      read: ({ ranges }) => entryOf(ranges, name),
      write(text, { ranges }) {
        const all = Object.entries({ ...ranges, [name]: text.trim() });
        return { ranges: Object.fromEntries(all.filter(([, range]) => range)) };
      },
    });
  return remade(
    () => app.reading.variables.map(({ name }) => name),
    (names) => names.map(box),
    h("div", { class: "ranges" }),
  );
}
