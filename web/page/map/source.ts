import type { CallOptions, DrawnMap, Layout, Scene, Viewport } from "../../module/lab";
import type { App } from "../app";
import type { State } from "../state";
import type { Pixel, Subject } from "./panel";

/** Where a grid's pictures come from, in one state. */
export interface Source {
  /** All that the pictures depend on, apart from their subjects and the viewport. */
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
  draw(subject: Subject, scene: Layout["scene"], options: CallOptions): Promise<DrawnMap>;
  describe(pixel: Pixel, options: CallOptions): Promise<string>;
  pick(pixel: Pixel, subject: Subject): Promise<void>;
}

/** The source of maps of quotients. */
export function quotients({ lab, store, dark }: App, { format, map, vary, fixed }: State): Source {
  const key: Scene = { format, view: map, ...(map !== "magnitudes" && { vary, fixed }) };
  return {
    key,
    field: "viewport",
    bounded: map !== "plane",
    largestSide: 1024,
    hint: "Click a pixel to inspect its quotient.",
    layout: (frame, options) => lab.call("layout", { ...key, ...frame }, options),
    draw: ({ scheme, arithmetic, against }, scene, options) =>
      lab.call("map", { scene, scheme, arithmetic, against, dark }, options),
    async describe(pixel, options) {
      const { dividend, divisor } = await lab.call("pixel", pixel, options);
      return `(${dividend.text}) / (${divisor.text})`;
    },
    async pick(pixel, { scheme }) {
      const { dividend, divisor } = await lab.call("pixel", pixel);
      store.go({ view: "inspect", dividend: dividend.text, divisor: divisor.text, detail: scheme });
    },
  };
}
