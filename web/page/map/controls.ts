import type { App, Part } from "../app";
import { only, segmented, textBox } from "../parts/controls";
import type { State } from "../state";

/** The controls that say which operands a map's pixels stand for. */
export function sceneControls(app: App): Part[] {
  const views = { magnitudes: "Magnitudes", parts: "Parts", plane: "Plane" };
  const oneVaries = (state: State) => state.map !== "magnitudes";
  const fixed = textBox(app, "fixed", "The other is", 10);
  fixed.input.placeholder = "default";
  return [
    segmented(app, "map", "View", views, { viewport: null }),
    only(oneVaries, segmented(app, "vary", "Vary the", { "": "divisor", dividend: "dividend" })),
    only(oneVaries, fixed),
  ];
}
