import type { CallOptions, DrawnMap, Layout, Point, Scene, Subject, Viewport } from "../../module/lab";
import type { App } from "../app";
import { pointInWords } from "../parts/case-link";
import { initial, type State } from "../state";
import { axesOf } from "./axes";
import type { Pixel, Topic } from "./panel";

/** Where a grid's pictures come from, in one state. */
export interface Source {
  /** All that the pictures depend on, apart from their topics and the viewport. */
  key: unknown;
  /** The field of the state that holds the viewport. */
  field: "viewport" | "basins";
  /** Whether there is nothing to see outside the home viewport. */
  bounded: boolean;
  /** The most pixels along a side, on a real GPU. */
  largestSide: number;
  /** What a click does. */
  hint: string;
  layout(
    frame: { viewport: Viewport | undefined; width: number; height: number },
    options: CallOptions,
  ): Promise<Layout>;
  draw(topic: Topic, scene: Layout["scene"], options: CallOptions): Promise<DrawnMap>;
  describe(pixel: Pixel, options: CallOptions): Promise<string>;
  pick(pixel: Pixel, topic: Topic): Promise<void>;
}

/** What the pixels of a scene stand for, whatever is drawn on them. */
export function ground({ lab }: App, subject: Subject, scene: Scene) {
  const pointAt = (pixel: Pixel, options?: CallOptions) => lab.call("pixel", { ...subject, ...pixel }, options);
  return {
    pointAt,
    bounded: scene.view !== "plane",
    // But for division, the CPU judges and colours, which more pixels would keep too long.
    largestSide: subject.subject ? 512 : 1024,
    layout: (frame, options) => lab.call("layout", { ...subject, ...scene, ...frame }, options),
    describe: async (pixel, options) => pointInWords(await pointAt(pixel, options)),
  } satisfies Partial<Source> & { pointAt: unknown };
}

/** The changes that move the inspector to a point. */
function movingTo({ at }: State, { arguments: values, dividend, divisor }: Point): Partial<State> {
  if (!values) return { subject: "", dividend: dividend.text, divisor: divisor.text, given: "" };
  return { at: { ...at, ...Object.fromEntries(values.map(({ name, text }) => [name, text])) }, given: "" };
}

/** The changes that open the inspector on what a map shows: on both its sides, if it is a difference. */
function inspecting({ schemes }: State, { scheme, candidate, arithmetic, against }: Topic): Partial<State> {
  const rival = against?.candidate ?? against?.scheme;
  const hasRival = rival !== undefined && rival !== (candidate ?? scheme);
  return {
    view: "inspect",
    detail: candidate ?? scheme,
    against: hasRival ? rival : (against?.arithmetic ?? ""),
    // Two libraries keep their own arithmetics only while the state names none.
    arithmetic: (hasRival ? against?.arithmetic : arithmetic) ?? initial.arithmetic,
    ...(!candidate && { schemes: [...new Set([...schemes, scheme, ...(hasRival ? [rival] : [])])] }),
  };
}

function sceneOf(app: App, state: State): Scene {
  const { format, map, vary, fixed } = state;
  if (app.reading.kind === "division") return { format, view: map, ...(map !== "magnitudes" && { vary, fixed }) };
  const axes = axesOf(app, state);
  return {
    format,
    view: axes.view,
    vary: axes.varied.join(","),
    fixed: Object.entries(axes.fixed)
      .map((pair) => pair.join("="))
      .join(","),
    // Errors that stand beside values are of the same points.
    centres: axes.picture !== "errors",
  };
}

/** The source of the maps of the subject on show. With a `card` of the values at the point, a map of values moves that point. */
export function subjectSource(app: App, state: State, card?: HTMLElement): Source {
  const { lab, store, dark } = app;
  const { subject, kind } = app.reading;
  const scene = sceneOf(app, state);
  const { pointAt, ...pixels } = ground(app, subject, scene);
  const isDivision = kind === "division";
  const hints = { errors: "Click a pixel to inspect it.", values: "Click a pixel for its numbers." };
  const both = "Click a value for its numbers, or an error to inspect it.";
  const { picture } = axesOf(app, state);
  const hint = !card || picture === "errors" ? hints.errors : picture === "values" ? hints.values : both;
  return {
    ...pixels,
    key: [subject, scene],
    field: "viewport",
    hint: isDivision ? "Click a pixel to inspect its quotient." : hint,
    async draw({ scheme, arithmetic, candidate, values, against }, scene, options) {
      const method = { scheme, arithmetic, candidate, rival: against?.candidate };
      const second = against && { scheme: against.scheme, arithmetic: against.arithmetic };
      const request = { ...subject, ...method, against: second, scene, values, soonest: !isDivision, dark };
      const map = await lab.call("map", request, options);
      return isDivision || values ? map : { ...map, reference: "the true value" };
    },
    async pick(pixel, topic) {
      const point = movingTo(store.state, await pointAt(pixel));
      if (card && topic.values) {
        store.go({ ...point, detail: topic.candidate ?? "" });
        card.scrollIntoView({ block: "nearest" });
      } else store.go({ ...point, ...inspecting(store.state, topic), format: state.format });
    },
  };
}
