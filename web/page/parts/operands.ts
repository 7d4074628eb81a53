import type { Reading } from "../../module/lab";
import { type App, type Part, valuesAt } from "../app";
import { h } from "../dom";
import type { State } from "../state";
import { labelled, remade } from "./controls";

/** One of a division's two, or a variable of another subject. */
export type Operand = "dividend" | "divisor" | Reading["variables"][number];

export function textOf(app: App, state: State, operand: Operand): string {
  return typeof operand === "string" ? state[operand] : (valuesAt(app, state)[operand.name] ?? "");
}

/** The changes that give an operand a value. */
export function setting({ at }: State, operand: Operand, text: string): Partial<State> {
  return typeof operand === "string" ? { [operand]: text } : { at: { ...at, [operand.name]: text } };
}

/** Keeps in `element` a part for each operand of the subject. */
export function eachOperand(app: App, element: HTMLDivElement, make: (operand: Operand) => Part | undefined): Part {
  return remade(
    (): Operand[] => (app.reading.kind === "division" ? ["dividend", "divisor"] : app.reading.variables),
    (operands) => operands.flatMap((operand) => make(operand) ?? []),
    element,
  );
}

function operandBox(app: App, operand: Operand, size: number): Part {
  let shown: string | undefined;
  const input = h("input", {
    type: "text",
    size: typeof operand === "string" || operand.kind === "complex" ? size : Math.min(size, 20),
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    onchange() {
      // An emptied box gets its variable's example back, even if that was its value.
      shown = undefined;
      app.store.go(setting(app.store.state, operand, input.value));
    },
  });
  const isVariable = typeof operand !== "string";
  const element = labelled(isVariable ? operand.name : { dividend: "Dividend", divisor: "Divisor" }[operand], input);
  element.classList.toggle("variable", isVariable);
  return {
    element,
    show(state) {
      // What is being typed survives changes of other fields.
      const text = textOf(app, state, operand);
      if (text !== shown) input.value = text;
      shown = text;
    },
  };
}

/** A box for each operand of the subject, to go in a toolbar. */
export function operandBoxes(app: App, size: number): Part {
  return eachOperand(app, h("div", { class: "operand-boxes" }), (operand) => operandBox(app, operand, size));
}
