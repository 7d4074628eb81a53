import type { MapView } from "../../module/lab";
import type { App, Part } from "../app";
import { fill, h } from "../dom";
import { rivalArithmetics } from "../parts/comparison";
import { dropDown, only, options, remade, segmented, textBox } from "../parts/controls";
import type { State } from "../state";
import { axesOf } from "./axes";
import { picker, radios, rangeBoxes, valueBoxes } from "./fields";
import { headings } from "./topics";

const viewNames = { magnitudes: "Magnitudes", parts: "Parts", plane: "Plane", whole: "Whole" };
const pictureNames = { errors: "Errors", values: "Values", both: "Both", image: "Image" };

/** The controls that say which operands the pixels of a map of division stand for. */
export function sceneControls(app: App): Part[] {
  const oneVaries = (state: State) => state.map !== "magnitudes";
  const fixed = textBox(app, "fixed", "The other is", 10);
  fixed.input.placeholder = "default";
  return [
    segmented(app, "map", "View", viewNames, { viewport: null }),
    only(oneVaries, segmented(app, "vary", "Vary the", { "": "divisor", dividend: "dividend" })),
    only(oneVaries, fixed),
  ];
}

/** A viewport is in the coordinates of one view, and so goes when changes lead to another. */
function keepingView(app: App, state: State, changes: Partial<State>): Partial<State> {
  const isKept = axesOf(app, state).view === axesOf(app, { ...state, ...changes }).view;
  return isKept ? changes : { ...changes, viewport: null };
}

export function pictureControl(app: App): Part {
  const choices = radios(
    app,
    "Show",
    (state) => axesOf(app, state).pictures.map((name) => [name, pictureNames[name]]),
    {
      read: (state) => axesOf(app, state).picture,
      write: (picture, state) => keepingView(app, state, { picture: picture as State["picture"] }),
    },
  );
  return only((state) => axesOf(app, state).pictures.length > 1, choices);
}

export function viewControl(app: App): Part {
  const choices = radios(app, "View", (state) => axesOf(app, state).views.map((name) => [name, viewNames[name]]), {
    read: (state) => axesOf(app, state).view,
    write: (map) => ({ map: map as MapView, viewport: null }),
  });
  return only((state) => !axesOf(app, state).isLine && axesOf(app, state).picture !== "image", choices);
}

/** Which variables vary, the range of a lone real one, and the values of the others. */
export function variableControls(app: App): Part[] {
  const axes = (state: State) => axesOf(app, state);
  const varying = (state: State, ...names: (string | undefined)[]) =>
    keepingView(app, state, { vary: [...new Set(names.filter(Boolean))].join(",") });
  const first = picker(app, "Vary", (state) => axes(state).free.map((name) => [name, name]), {
    read: (state) => axes(state).varied[0] ?? "",
    write(name, state) {
      const [across, up] = axes(state).varied;
      return varying(state, name, up === name ? across : up);
    },
  });
  /** Only those that the picture has room for. */
  const partners = (state: State) => {
    const { free, varied } = axes(state);
    return free.filter((name) => axes({ ...state, vary: `${varied[0]},${name}` }).varied.length === 2);
  };
  const second = picker(
    app,
    "Together with",
    (state) => [["", "no other"], ...partners(state).map((name): [string, string] => [name, name])],
    {
      read: (state) => axes(state).varied[1] ?? "",
      write: (name, state) => varying(state, axes(state).varied[0], name),
    },
  );
  return [
    only((state) => axes(state).free.length > 1, first),
    only((state) => partners(state).length > 0, second),
    remade(
      (state) => (axes(state).isLine ? axes(state).varied : []),
      (names) => names.flatMap((name) => rangeBoxes(app, "ranges", name, name, ["min", "max"])),
    ),
    valueBoxes(
      app,
      (state) => Object.keys(axes(state).fixed),
      (name) => `${name} is`,
      10,
    ),
  ];
}

/** Chooses between errors and the difference from another arithmetic, scheme or candidate. */
export function comparisonControl(app: App, noun: "scheme" | "candidate"): Part {
  const differences = (rivals: { name: string; title?: string }[]) =>
    options(rivals.map(({ name, title = name }) => [name, `Difference from ${title}`]));
  const others = h("optgroup", { label: `Another ${noun}` });
  const control = dropDown(app, "against", "Colour by", [
    options([["", "Error"]]),
    h(
      "optgroup",
      { label: `The same ${noun} under another arithmetic` },
      differences(rivalArithmetics.map((name) => ({ name }))),
    ),
    others,
  ]);
  control.element.classList.add("narrow");
  let shown: string | undefined;
  return {
    element: control.element,
    show(state, visit) {
      const rivals = noun === "scheme" ? app.catalogue.schemes.map(({ name }) => ({ name })) : headings(app);
      if (JSON.stringify(rivals) !== shown) fill(others, differences(rivals));
      shown = JSON.stringify(rivals);
      control.show(state, visit);
    },
  };
}
