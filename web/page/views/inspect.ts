import { type App, chosenSchemes, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { libraryNamed } from "../libraries";
import { operandBits } from "../parts/bits";
import { textBox, toolbar } from "../parts/controls";
import { copyAs } from "../parts/copy-as";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { Inspector, obstacleTo } from "../parts/inspector";
import { intro } from "../parts/intro";
import { operandBoxes } from "../parts/operands";
import type { State } from "../state";

/** The chosen schemes and then the rest. Under `hardware` each needs a shader, so the rest are left out. */
function schemesToExplain(app: App, state: State): string[] {
  const chosen = chosenSchemes(app, state);
  if (app.reading.kind !== "division") return chosen;
  const all = app.catalogue.schemes.map((scheme) => scheme.name);
  const rest = state.arithmetic === "hardware" ? [] : all;
  const runs = (name: string) => (all.includes(name) || libraryNamed(app, name)) && !obstacleTo(app, name, state);
  return [...new Set([...chosen, ...rest, state.detail].filter(runs))];
}

function introduction(isDivision: boolean): HTMLElement {
  return isDivision
    ? intro(
        "One quotient, step by step",
        "Type two operands or flip their bits. Each scheme’s answer stands under the correct one, with its wrong digits marked. Choose a scheme to see the operation at which it went astray.",
      )
    : intro(
        "One value, step by step",
        "Type the arguments or flip their bits. Each candidate’s answer stands under the correct one, with its wrong digits marked. Choose a candidate to see each operation beside its true value.",
      );
}

export function inspectView(app: App): Part {
  const given = textBox(app, "given", "Your result", 16);
  given.input.placeholder = "optional";
  const arithmetic = arithmeticControl(app);
  arithmetic.element.classList.add("narrow");
  const controls = toolbar(operandBoxes(app, 22), given, formatControl(app), arithmetic);
  const bits = operandBits(app);
  const code = copyAs(app, () => inspector.chosen);
  const layout = h("div", { class: "inspection" });
  const inspector: Inspector = new Inspector(
    app,
    (state) => schemesToExplain(app, state),
    ({ notes, results, steps, comparison, rewrites, grid }) => {
      grid.prepend(h("h2", {}, "On the grid"));
      fill(
        layout,
        notes,
        h("div", { class: "answers" }, results, rewrites),
        h("div", { class: "working" }, comparison, steps),
        bits.element,
        grid,
        code.element,
      );
      return layout;
    },
  );

  let currentVisit: AbortSignal | undefined;
  inspector.addEventListener("worked", () => currentVisit && code.show(app.store.state, currentVisit));

  const heading = h("div");
  let introduced: boolean | undefined;
  const element = h("div", {}, heading, controls.element, inspector.element);
  return compose(element, [controls, bits, inspector, code], (state, visit) => {
    currentVisit = visit;
    layout.classList.toggle("comparing", state.against !== "");
    const isDivision = app.reading.kind === "division";
    if (isDivision !== introduced) fill(heading, introduction(isDivision));
    introduced = isDivision;
  });
}
