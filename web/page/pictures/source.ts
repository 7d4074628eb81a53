import type { CallOptions, Format, Layout, PlaneWindow } from "../../module/lab";
import type { App } from "../app";
import type { Pixel } from "../map/panel";
import type { Source } from "../map/source";

/** What the sources of pictures of the complex plane have in common. */
interface PlaneSource extends Pick<Source, "bounded" | "largestSide" | "layout" | "describe"> {
  windowOf(scene: Layout["scene"]): PlaneWindow;
  pointAt(pixel: Pixel, options?: CallOptions): Promise<string>;
}

export function planeSource({ lab }: App, format: Format, logarithmic: boolean): PlaneSource {
  const windowOf: PlaneSource["windowOf"] = ({ format, viewport, width, height }) => ({
    format,
    logarithmic,
    viewport,
    width,
    height,
  });
  const pointAt: PlaneSource["pointAt"] = async ({ scene, x, y }, options) =>
    (await lab.call("windowPixel", { window: windowOf(scene), x, y }, options)).text;
  return {
    windowOf,
    pointAt,
    bounded: logarithmic,
    // The lab colours these pictures on the CPU, which more pixels would keep too long.
    largestSide: 512,
    layout: (frame, options) => lab.call("windowLayout", { format, logarithmic, ...frame }, options),
    describe: async (pixel, options) => `z = ${await pointAt(pixel, options)}`,
  };
}
