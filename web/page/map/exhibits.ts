import { type App, compose, type Part } from "../app";
import { h } from "../dom";
import { oneOf } from "../parts/one-of";
import { valuesCard } from "../pictures/card";
import { axesOf } from "./axes";
import { errorProfile } from "./error-profile";
import { MapGrid } from "./grid";
import { imageOfLines } from "./image";
import { subjectSource } from "./source";
import { topicsOf } from "./topics";

/** A map of errors for each scheme or candidate, or of what else the state's picture asks for. */
export function subjectMaps(app: App): MapGrid {
  return new MapGrid(app, (state) => topicsOf(app, state));
}

/** Maps of values, alone or with their errors, beside their key and the numbers at a point. */
export function valueMaps(app: App): Part {
  const element = h("div", { class: "pictures" });
  let numbers: HTMLElement | undefined;
  const grid = new MapGrid(
    app,
    (state) => topicsOf(app, state),
    (_, state) => subjectSource(app, state, numbers),
  );
  const card = valuesCard(app, grid);
  numbers = card.numbers;
  element.append(h("div", { class: "columns" }, grid.element, card.element));
  return compose(element, [card], (state, visit) => {
    element.classList.toggle("paired", axesOf(app, state).picture === "both");
    grid.show(state, visit);
  });
}

function nothingVaries(): Part {
  return compose(
    h("p", { class: "note" }, "No real or complex variable is here to vary. Inspect shows the value."),
    [],
  );
}

const exhibits = {
  errors: subjectMaps,
  values: valueMaps,
  image: imageOfLines,
  line: errorProfile,
  none: nothingVaries,
};

/** Whichever picture of a function or a formula the state asks for, without a title or controls. */
export function subjectPicture(app: App): Part {
  return oneOf(
    h("div"),
    (state) => {
      const { varied, isLine, picture } = axesOf(app, state);
      if (varied.length === 0) return "none";
      if (isLine) return "line";
      return picture === "both" ? "values" : picture;
    },
    (name) => exhibits[name](app),
  );
}
