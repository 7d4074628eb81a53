import type { MapView } from "../../module/lab";
import { type App, valuesAt } from "../app";
import type { State } from "../state";

/** What the Map tab shows of a subject: what the state asks for where that fits, and else the nearest thing that does. */
export interface Axes {
  /** The variables that could vary. */
  free: string[];
  /** The one across, and the one up if there is another. */
  varied: string[];
  fixed: Record<string, string>;
  /** Only one real variable varies. */
  isLine: boolean;
  picture: State["picture"];
  pictures: State["picture"][];
  view: MapView;
  views: MapView[];
}

export function axesOf(app: App, state: State): Axes {
  const { variables } = app.reading;
  const free = variables.filter(({ kind }) => kind !== "integer").map(({ name }) => name);
  const isComplex = (name: string) => variables.some((each) => each.name === name && each.kind === "complex");
  const asked = [...new Set(state.vary.split(",").map((name) => name.trim()))].filter((name) => free.includes(name));
  const pair = (asked.length > 0 ? asked : free).slice(0, 2);
  const complex = pair.find(isComplex);
  const isLine = pair.length === 1 && !complex;

  const pictures: Axes["pictures"] = ["errors"];
  if (complex || pair.length === 2) pictures.push("values", "both");
  if (complex) pictures.push("image");
  const picture = pictures.includes(state.picture) ? state.picture : "errors";

  const needsPlane = picture !== "errors" || (asked.length === 0 && state.map !== "magnitudes");
  const varied = complex && needsPlane ? [complex] : pair;
  const views: MapView[] = complex && varied.length === 2 ? [] : ["whole", "plane", "parts"];
  if (varied.length === 2 && picture === "errors") views.push("magnitudes");
  const usual = picture === "errors" ? (views[0] ?? "whole") : "plane";
  const view = views.includes(state.map) ? state.map : usual;

  const fixed = Object.fromEntries(Object.entries(valuesAt(app, state)).filter(([name]) => !varied.includes(name)));
  return { free, varied, fixed, isLine, picture, pictures, view, views };
}
