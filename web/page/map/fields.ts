import type { App, Part } from "../app";
import { fill, h } from "../dom";
import { type Binding, labelled, options, remade, typed } from "../parts/controls";
import type { State } from "../state";
import { entryOf } from "../state";

type Choices = (state: State) => [value: string, text: string][];

export function radios({ store }: App, label: string, choicesOf: Choices, { read, write }: Binding): Part {
  const buttons = remade(choicesOf, (choices) =>
    choices.map(([value, text]) => {
      const onchange = () => store.go(write(value, store.state));
      const input = h("input", { type: "radio", name: label, value, onchange });
      return {
        element: h("label", {}, input, h("span", {}, text)),
        show(state) {
          input.checked = value === read(state);
        },
      };
    }),
  );
  buttons.element.className = "segments";
  const group = { class: "field", role: "radiogroup", "aria-label": label };
  return { element: h("div", group, h("span", {}, label), buttons.element), show: buttons.show };
}

export function picker({ store }: App, label: string, choicesOf: Choices, { read, write }: Binding): Part {
  const select = h("select", { onchange: () => store.go(write(select.value, store.state)) });
  let shown: string | undefined;
  return {
    element: labelled(label, select),
    show(state) {
      const choices = choicesOf(state);
      if (JSON.stringify(choices) !== shown) fill(select, options(choices));
      shown = JSON.stringify(choices);
      select.value = read(state);
    },
  };
}

/** A box for each of some variables' values. */
export function valueBoxes(
  app: App,
  namesOf: (state: State) => string[],
  label: (name: string) => string,
  size: number,
) {
  return remade(
    (state) => app.reading.variables.filter(({ name }) => namesOf(state).includes(name)),
    (variables) =>
      variables.map(({ name, example }) =>
        typed(app, label(name), h("input", { type: "text", size, placeholder: example }), {
          read: ({ at }) => entryOf(at, name),
          write: (value, { at }) => ({ at: { ...at, [name]: value }, given: "" }),
        }),
      ),
  );
}

/** The ends of a range that is written "low:high". One value is both. */
export function endsOf(ranges: Record<string, string>, name: string): [low: string, high: string] {
  const [low = "", high = low] = entryOf(ranges, name).split(":");
  return [low.trim(), high.trim()];
}

/** Two boxes for the ends of a range. */
export function rangeBoxes(app: App, field: "ranges" | "region", name: string, label: string, usual: string[]): Part[] {
  return [`${label} from`, `${label} to`].map((words, end) =>
    typed(app, words, h("input", { type: "text", size: 6, placeholder: usual[end] }), {
      read: (state) => endsOf(state[field], name)[end] ?? "",
      write(value, state) {
        const range = endsOf(state[field], name).with(end, value.trim()).join(":");
        const others = Object.entries(state[field]).filter(([other]) => other !== name);
        return { [field]: Object.fromEntries(range === ":" ? others : [...others, [name, range]]) };
      },
    }),
  );
}
