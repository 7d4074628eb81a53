import { type App, canRun, chosenSchemes, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { libraryNamed } from "../libraries";
import { bitEditor } from "../parts/bits";
import { arithmeticControl, formatControl, textBox, toolbar } from "../parts/controls";
import { copyAs } from "../parts/copy-as";
import { intro } from "../parts/intro";
import { Quotient } from "../parts/quotient";
import type { State } from "../state";

/** The chosen schemes and then the rest. Under `hardware` each needs a shader, so only the chosen are run. */
function schemesToExplain(app: App, state: State): string[] {
  const chosen = chosenSchemes(app, state);
  if (state.arithmetic === "hardware") return chosen;
  const all = app.catalogue.schemes.map((scheme) => scheme.name).filter((name) => canRun(app, name, state));
  const runs = (name: string) => all.includes(name) || libraryNamed(app, name)?.formats.includes(state.format);
  return [...new Set([...chosen.filter(runs), ...all, ...[state.detail].filter(runs)])];
}

export function inspectView(app: App): Part {
  const controls = toolbar(
    textBox(app, "dividend", "Dividend", 30),
    textBox(app, "divisor", "Divisor", 30),
    formatControl(app),
    arithmeticControl(app),
  );
  const operands = [bitEditor(app, "dividend", ["a", "b"]), bitEditor(app, "divisor", ["c", "d"])];
  const codeTitle = h("code");
  const code = copyAs(app, () => quotient.chosen);
  const quotient: Quotient = new Quotient(
    app,
    (state) => schemesToExplain(app, state),
    ({ results, steps, grid }) => [
      h("div", { class: "columns inspection" }, results, steps),
      h("section", {}, h("h2", {}, "On the grid"), grid),
      h("section", {}, h("h2", {}, codeTitle, " as code"), code.element),
    ],
  );

  let currentVisit: AbortSignal | undefined;
  function showCode(): void {
    if (quotient.chosen) fill(codeTitle, quotient.chosen);
    if (currentVisit) code.show(app.store.state, currentVisit);
  }
  quotient.addEventListener("worked", showCode);

  const lead =
    "Type two operands or flip their bits. Each scheme’s answer stands under the correct one, with its wrong digits marked. Choose a scheme to see the operation at which it went astray.";
  const element = h(
    "div",
    {},
    intro("One quotient, step by step", lead),
    controls.element,
    h(
      "div",
      { class: "operands" },
      operands.map((part) => part.element),
    ),
    quotient.element,
  );
  return compose(element, [controls, ...operands, quotient], (_, visit) => {
    currentVisit = visit;
    showCode();
  });
}
