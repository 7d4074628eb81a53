import { type App, compose, type Part } from "../app";
import { h } from "../dom";
import { dropDown, only, options, segmented, toolbar } from "../parts/controls";
import { formatButtons, formatControl, sizeControls } from "../parts/format-controls";
import { oneOf } from "../parts/one-of";
import { operandBoxes } from "../parts/operands";
import type { State } from "../state";
import { exhibits } from "./exhibits";
import { termLabels } from "./experiments";
import { formulaLine, functionBox } from "./formula";
import type { Lesson } from "./lesson";
import { type ExhibitName, type LessonName, lessonSettings } from "./settings";

/** The live lab beside a lesson's text. */
export function stage(app: App, name: LessonName, lesson: Lesson): Part {
  const exhibitOf = ({ exhibit }: State): ExhibitName =>
    lesson.exhibits.includes(exhibit) ? exhibit : lessonSettings[name].exhibit;
  const hasOperands = (state: State) => exhibits[exhibitOf(state)].hasOperands === true;
  const labels = Object.fromEntries(lesson.exhibits.map((exhibit) => [exhibit, exhibits[exhibit].label]));
  const controls = toolbar(
    only(() => lesson.exhibits.length > 1, segmented(app, "exhibit", "Show", labels)),
    only(
      (state) => lesson.formats?.length !== 1 && exhibitOf(state) !== "price",
      lesson.formats ? formatButtons(app, "format", "Format", lesson.formats) : formatControl(app),
    ),
    ...(name === "numbers" ? sizeControls(app, "format") : []),
    ...(name === "summation" ? [dropDown(app, "terms", "Terms", options(Object.entries(termLabels)))] : []),
    ...(name === "derivative" ? [functionBox(app)] : []),
    only(hasOperands, operandBoxes(app, lesson.schemes ? 13 : 9)),
  );
  const formula = only(() => app.reading.kind !== "division", formulaLine(app));
  const shown = oneOf(h("div"), exhibitOf, (exhibit) => exhibits[exhibit].make(app, lesson.schemes ?? []));
  const element = h(
    "section",
    { class: "stage", "aria-label": "The lab" },
    formula.element,
    controls.element,
    shown.element,
  );
  return compose(element, [formula, controls, shown]);
}
