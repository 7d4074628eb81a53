import type { Drawing, ImagePlane, SourceLines } from "../../module/lab";
import { type App, compose, type Part, requestKey } from "../app";
import { type Child, h, numberCell } from "../dom";
import { asTable } from "../parts/as-table";
import { dropDown, only, options, remade, typed } from "../parts/controls";
import { plot, type Series } from "../parts/plot";
import { Task } from "../parts/task";
import { mostRewrites, type State } from "../state";
import { count, percent } from "../text";
import { axesOf } from "./axes";
import { rangeBoxes } from "./fields";
import { headings, methodOf } from "./topics";

const side = 270;
const usualCurve = "1.5*exp(i*t)";
const zeroColours = { "+": 5, "-": 2 };

const grids: Record<State["grid"], string> = {
  cartesian: "A Cartesian grid",
  polar: "A polar grid",
  horizontal: "Horizontal lines",
  vertical: "Vertical lines",
  curves: "Curves of your own",
};

/** The label of each range of the region, and its usual ends. */
const ranges = {
  x: ["Real part", "-2", "2"],
  y: ["Imaginary part", "-2", "2"],
  r: ["Radius", "0", "2"],
  angle: ["Degrees", "-180", "180"],
  t: ["t", "0", "2*pi"],
  u: ["Image across", "auto", "auto"],
  v: ["Image up", "auto", "auto"],
} as const;

function rangesOf({ grid }: State): (keyof typeof ranges)[] {
  if (grid === "curves") return ["t", "u", "v"];
  return grid === "polar" ? ["r", "angle", "u", "v"] : ["x", "y", "u", "v"];
}

function linesOf(state: State): SourceLines {
  const { grid, curves } = state;
  const region = Object.fromEntries(rangesOf(state).map((name) => [name, state.region[name] ?? ""]));
  return grid === "curves" ? { grid, region, curves: curves.length > 0 ? curves : [usualCurve] } : { grid, region };
}

/** The controls that say which lines are mapped. */
export function lineControls(app: App): Part[] {
  const box = h("textarea", { class: "curves", rows: 2, cols: 30, placeholder: usualCurve });
  const curves = typed(app, `Formulas in t, one on each of up to ${mostRewrites} lines`, box, {
    read: (state) => state.curves.join("\n"),
    write: (text) => ({ curves: text.split("\n").filter((line) => line.trim()) }),
  });
  return [
    dropDown(app, "grid", "Lines", options(Object.entries(grids))),
    only((state) => state.grid === "curves", curves),
    remade(rangesOf, (names) =>
      names.flatMap((name) => {
        const [label, ...usual] = ranges[name];
        return rangeBoxes(app, "region", name, label, usual);
      }),
    ),
  ];
}

function planeElement({ x, y, strokes, name }: ImagePlane, title: string, remark: Child, hasKey = false): HTMLElement {
  const series = strokes.map(
    ({ name, zero, paths }, place): Series => ({
      ...(hasKey && paths.length > 0 && { name }),
      paths,
      // The two sides of an axis often have one image, and both should show.
      kind: zero === "-" ? "dashed" : "line",
      colour: zero ? zeroColours[zero] : place,
    }),
  );
  return h(
    "div",
    { class: "image-plane", "data-scheme": name },
    plot({ title, x, y, series, width: side, height: side }),
    h("p", { class: "caption" }, remark),
  );
}

function drawingElement(app: App, { source, true: exact, images, points }: Drawing, how: string): HTMLElement {
  const shown = headings(app).flatMap((heading) =>
    images.filter(({ name }) => name === heading.name).map((image) => ({ ...heading, image })),
  );
  const finding = ({ astray }: ImagePlane) =>
    astray === 0 ? "No point is astray" : [h("b", {}, percent(astray / points, points)), " of the points are astray"];
  const rows = [{ title: exact.name, image: exact }, ...shown].map(({ title, image }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, title)),
      [points, image.astray, image.breaks].map((figure) => numberCell(count(figure))),
    ),
  );
  return h(
    "div",
    {},
    h(
      "div",
      { class: "image-planes" },
      planeElement(source, `The plane of ${source.name}`, undefined, true),
      planeElement(exact, "The true image", undefined),
      shown.map(({ title, byline, image }) => planeElement(image, title, [finding(image), h("small", {}, byline)])),
    ),
    h(
      "p",
      { class: "caption" },
      `${how} A line in an axis is drawn once for each side that the region has, with that side’s zero. A line is broken where it jumps or has no value. A point is astray if its image misses the true one by a hundredth of the plot.`,
    ),
    asTable("The images", ["Image", "#Points", "#Astray", "#Breaks"], rows),
  );
}

/** Lines in the plane of a complex variable, beside their true image and their image under each candidate. */
export function imageOfLines(app: App): Part {
  const task = new Task("Drawing");
  return compose(task.element, [], (state, visit) => {
    const { varied, fixed } = axesOf(app, { ...state, picture: "image" });
    const { format } = state;
    const lines = linesOf(state);
    const request = { ...app.reading.subject, ...methodOf(app, state), format, vary: varied[0] ?? "", fixed, lines };
    const how = `The candidates compute in ${format} under ${request.arithmetic} arithmetic.`;
    task.want(requestKey(app, request), visit, async (options) =>
      drawingElement(app, await app.lab.call("image", request, options), how),
    );
  });
}
