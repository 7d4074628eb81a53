import { formats } from "../../module/types/lists";
import { type App, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { only, segmented, textBox, toolbar } from "../parts/controls";
import type { State } from "../state";
import { exhibits } from "./exhibits";
import type { Lesson } from "./lesson";
import { type ExhibitName, type LessonName, lessonSettings } from "./settings";

/** Shows in `holder` one of several parts, each made when first needed. A part's visit ends when another replaces it. */
export function oneOf<Name>(holder: HTMLElement, nameOf: (state: State) => Name, make: (name: Name) => Part): Part {
  const parts = new Map<Name, Part>();
  let current: { part: Part; outer: AbortSignal; leave: AbortController; visit: AbortSignal } | undefined;
  return {
    element: holder,
    show(state, outer) {
      const name = nameOf(state);
      const part = parts.get(name) ?? make(name);
      parts.set(name, part);
      if (part !== current?.part || outer !== current.outer) {
        current?.leave.abort();
        const leave = new AbortController();
        current = { part, outer, leave, visit: AbortSignal.any([outer, leave.signal]) };
        fill(holder, part.element);
      }
      part.show(state, current.visit);
    },
  };
}

/** The live lab beside a lesson's text. */
export function stage(app: App, name: LessonName, lesson: Lesson): Part {
  const exhibitOf = ({ exhibit }: State): ExhibitName =>
    lesson.exhibits.includes(exhibit) ? exhibit : lessonSettings[name].exhibit;
  const hasOperands = (state: State) => exhibits[exhibitOf(state)].hasOperands === true;
  const offered = lesson.formats ?? formats;
  const labels = Object.fromEntries(lesson.exhibits.map((exhibit) => [exhibit, exhibits[exhibit].label]));
  const controls = toolbar(
    only(() => lesson.exhibits.length > 1, segmented(app, "exhibit", "Show", labels)),
    only(
      (state) => offered.length > 1 && exhibitOf(state) !== "price",
      segmented(app, "format", "Format", Object.fromEntries(offered.map((f) => [f, f])), { viewport: null }),
    ),
    only(hasOperands, textBox(app, "dividend", "Dividend", 13)),
    only(hasOperands, textBox(app, "divisor", "Divisor", 13)),
  );
  const shown = oneOf(h("div"), exhibitOf, (exhibit) => exhibits[exhibit].make(app, lesson.schemes));
  const element = h("section", { class: "stage", "aria-label": "The lab" }, controls.element, shown.element);
  return compose(element, [controls, shown]);
}
