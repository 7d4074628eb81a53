import type { Formula, FunctionValue } from "../../module/lab";
import { type App, compose, type Part, requestKey } from "../app";
import { type Child, fill, h, table } from "../dom";
import { MapGrid } from "../map/grid";
import type { Subject } from "../map/panel";
import type { Source } from "../map/source";
import { display } from "../mathml";
import { classTag } from "../parts/classes";
import {
  arithmeticControl,
  dropDown,
  formatControl,
  only,
  options,
  segmented,
  textBox,
  toolbar,
} from "../parts/controls";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { formulas } from "../pictures/formulas";
import { phaseKey } from "../pictures/phase-key";
import { planeSource } from "../pictures/source";
import type { State } from "../state";
import { counted } from "../text";

type Form = Formula["form"];

interface FormSubject extends Subject {
  scheme: Form;
  errors: boolean;
}

const titles: Record<Form, string> = { atan: "Kokkos 3.0", textbook: "textbook", argand: "Argand" };

function formsOf(state: State): Form[] {
  return [...(formulas[state.pictured] ?? []).map(({ form }) => form), "argand"];
}

function formulaOf({ pictured: name, exponent, arithmetic }: State, form: Form): Formula {
  return { function: name, form, arithmetic, exponent: name === "pow" ? exponent : "" };
}

function subjects(state: State): FormSubject[] {
  return formsOf(state).flatMap((scheme) => {
    const values = { scheme, arithmetic: state.arithmetic, title: titles[scheme], byline: "values", errors: false };
    return [values, { ...values, byline: "errors", errors: true }];
  });
}

function source(app: App, state: State, numbers: HTMLElement): Source {
  const { lab, store, dark } = app;
  const plane = planeSource(app, state.format, state.axes === "logarithmic");
  return {
    ...plane,
    key: [state.format, state.axes, formulaOf(state, "argand")],
    field: "plane",
    hint: "Click a pixel for its numbers.",
    draw: ({ scheme, errors }: FormSubject, scene, options) =>
      lab.call("drawFunction", { window: plane.windowOf(scene), ...formulaOf(state, scheme), errors, dark }, options),
    async pick(pixel) {
      store.go({ point: await plane.pointAt(pixel) });
      numbers.scrollIntoView({ block: "nearest" });
    },
  };
}

function written(name: string): Child {
  return formulas[name]?.map(({ form, lines, remark }) => [
    h("h2", {}, h("code", {}, titles[form])),
    h(
      "div",
      { class: "lines" },
      lines().map((line) => display(...line)),
    ),
    h("p", { class: "caption" }, remark),
  ]);
}

function valuesTable(values: [Form, FunctionValue][]): HTMLElement {
  const row = (name: string, verdict: Child, { re, im }: FunctionValue["result"], attributes = {}) =>
    h(
      "tr",
      attributes,
      h("th", { scope: "row" }, h("code", {}, name), h("small", {}, verdict)),
      h("td", { class: "digits" }, h("div", {}, re.text), h("div", {}, `${im.text} i`)),
    );
  const verdict = ({ class: name, steps }: FunctionValue) => [
    classTag(name),
    (name === "close" || name === "wrong") && `, ${counted(BigInt(steps), "step")}`,
  ];
  const rows = values.map(([form, value]) => row(titles[form], verdict(value), value.result, { "data-scheme": form }));
  const ours = values.at(-1)?.[1];
  return h(
    "div",
    {},
    ours?.notes?.map((note) => h("p", { class: "note" }, note)),
    table(
      "Values at the point",
      ["Form", "Value"],
      [
        rows,
        ours &&
          ours.class !== "undecided" &&
          row("true value", "correctly rounded", ours.reference, { class: "truth" }),
      ],
    ),
  );
}

export function picturesView(app: App): Part {
  const exponent = textBox(app, "exponent", "Exponent w", 10);
  const controls = toolbar(
    dropDown(app, "pictured", "Function", options(Object.keys(formulas).map((name) => [name, name]))),
    only((state) => state.pictured === "pow", exponent),
    segmented(app, "axes", "Axes", { linear: "Near the origin", logarithmic: "The whole range" }, { plane: null }),
    formatControl(app),
    arithmeticControl(app),
  );
  const point = textBox(app, "point", "At the point z", 28);
  const values = new Task();
  values.element.ariaLive = "polite";
  const grid = new MapGrid(app, subjects, (_, state) => source(app, state, values.element));
  const key = h("div", { class: "phase-key" });
  const formulasShown = h("div", { class: "written" });
  const lead =
    "In floating point, the formulas of a first course cancel and overflow, and some take the wrong branch. Each stands here beside Argand’s function: first its values, then its errors.";
  const element = h(
    "div",
    { class: "pictures" },
    intro("What does the textbook formula compute?", lead),
    controls.element,
    h(
      "div",
      { class: "columns" },
      grid.element,
      h("div", { class: "card" }, formulasShown, key, point.element, values.element),
    ),
  );

  grid.addEventListener("drawn", () => {
    const drawn = grid.panels[0]?.drawn;
    if (drawn?.wheel && !key.hasChildNodes()) fill(key, phaseKey(drawn.wheel, drawn.legend));
  });

  let shown: string | undefined;
  return compose(element, [controls, point, grid], (state, visit) => {
    if (state.pictured !== shown) fill(formulasShown, written(state.pictured));
    shown = state.pictured;
    const request = (form: Form) => ({ ...formulaOf(state, form), format: state.format, z: state.point });
    values.want(requestKey(app, request("argand")), visit, async (options) => {
      const found: [Form, FunctionValue][] = [];
      for (const form of formsOf(state)) found.push([form, await app.lab.call("valueAt", request(form), options)]);
      return valuesTable(found);
    });
  });
}
