import type { LegendEntry } from "../../module/lab";
import { type Child, h } from "../dom";
import { colourOf, swatch } from "../parts/classes";

/** How to read a picture of values: the wheel of phases, and the colours of the values that have none. */
export function phaseKey(wheel: string[], phaseless: LegendEntry[]): Child {
  // A conic gradient runs clockwise, and phases the other way.
  const stops = [wheel[0], ...wheel.toReversed()].join(", ");
  const label = "Phases: 1 is light green, i yellow, −1 dark purple and −i blue.";
  return [
    h(
      "div",
      { class: "wheel", role: "img", "aria-label": label },
      h("i", { style: `background: conic-gradient(from 90deg, ${stops})` }),
      ["1", "i", "−1", "−i"].map((direction) => h("span", {}, direction)),
    ),
    h(
      "div",
      {},
      h(
        "p",
        {},
        "Colour is the value’s phase, and the bands follow its modulus. Near the origin, a jump in colour is a branch cut.",
      ),
      h(
        "p",
        { class: "key" },
        phaseless.map((entry) => h("span", { class: "class" }, swatch(colourOf(entry)), entry.name)),
      ),
    ),
  ];
}
