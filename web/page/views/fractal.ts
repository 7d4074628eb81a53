import type { Format, Orbit } from "../../module/lab";
import { formats } from "../../module/types/lists";
import { type App, canRun, chosenSchemes, compose, linkTo, type Part, requestKey } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { MapGrid } from "../map/grid";
import type { Topic } from "../map/panel";
import { ground, type Source } from "../map/source";
import { math, over, raised, row } from "../mathml";
import { colourOf, stepsOff, swatch, verdictTag } from "../parts/classes";
import { dropDown, only, options, textBox, toolbar } from "../parts/controls";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { intro, noSchemes } from "../parts/intro";
import { byline, schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import type { State } from "../state";
import { counted } from "../text";

interface FormatTopic extends Topic {
  format: Format;
}

function topics(app: App, state: State): FormatTopic[] {
  const { arithmetic, format, formatsOf: scheme } = state;
  if (scheme) {
    const runsIn = formats.filter((format) => canRun(app, scheme, { ...state, format }));
    return runsIn.map((format) => ({ scheme, arithmetic, format, title: format, byline: scheme }));
  }
  return chosenSchemes(app, state).map((scheme) => ({
    scheme,
    arithmetic,
    format,
    title: scheme,
    byline: byline(app, scheme),
  }));
}

/** The lab's default differs from format to format, which would hide what their ranges are worth. */
function scaleOf({ scale, formatsOf }: State): string {
  return scale.trim() || (formatsOf ? "1" : "");
}

function source(app: App, state: State, steps: HTMLElement): Source {
  const { format, formatsOf } = state;
  const scale = scaleOf(state);
  const { pointAt, ...plane } = ground(app, { subject: "z^3 - 1" }, { format, view: "plane", centres: true });
  return {
    ...plane,
    key: scale,
    field: "basins",
    hint: "Click a pixel to follow its steps.",
    layout: async (frame, options) => ({ ...(await plane.layout(frame, options)), caption: "Each pixel is one z." }),
    draw: ({ scheme, arithmetic, format }: FormatTopic, { viewport, width, height }, options) =>
      app.lab.call("drawNewton", { window: { format, viewport, width, height }, scheme, arithmetic, scale }, options),
    async pick(pixel, { scheme, format }: FormatTopic) {
      const chosen = formatsOf ? { format, viewport: null } : { detail: scheme };
      app.store.go({ ...chosen, start: (await pointAt(pixel)).arguments?.[0]?.text ?? "" });
      steps.scrollIntoView({ block: "nearest" });
    },
  };
}

function comparisonControl(app: App): Part {
  const schemes = h("optgroup", { label: "One scheme in every format" });
  const control = dropDown(app, "formatsOf", "Side by side", [options([["", "The chosen schemes"]]), schemes]);
  return {
    element: control.element,
    show(state, visit) {
      const choices = options(app.catalogue.schemes.map(({ name }) => [name, `The formats, with ${name}`]));
      if (schemes.children.length !== choices.length) fill(schemes, choices);
      control.show(state, visit);
    },
  };
}

function orbitReport(app: App, { scheme, format }: FormatTopic, orbit: Orbit): HTMLElement {
  const { z, notes, steps, outcome, exactOutcome, culprit } = orbit;
  const rows = steps.map((step, i) => {
    const operands = { dividend: step.dividend.text, divisor: step.divisor.text };
    const division = `(${operands.dividend}) / (${operands.divisor})`;
    return h(
      "tr",
      { "aria-current": i === culprit && "true" },
      h("th", { scope: "row", class: "number" }, String(i + 1)),
      h(
        "td",
        { class: "digits" },
        linkTo(app.store, { view: "inspect", format, detail: scheme, against: "", given: "", ...operands }, division),
      ),
      h("td", {}, verdictTag(step)),
      numberCell(stepsOff(step)),
      h("td", { class: "digits" }, step.next.text),
    );
  });
  const fails = (step: Orbit["steps"][number]) => !["exact", "close", "special"].includes(step.class);
  const failures = steps.filter(fails).length;
  const broken = steps.findIndex((step) => step.class === "special");
  const withExact = `With correctly rounded divisions it ${exactOutcome.meaning}`;
  const blame = [
    culprit !== undefined &&
      `${withExact}. The division that loses it is that of step ${culprit + 1}.` +
        (steps.some((step, i) => i === culprit && fails(step))
          ? ""
          : " It does not fail, but here a rounding error is enough to change the end."),
    exactOutcome.meaning !== outcome.meaning && `${withExact}, so no division is to blame.`,
    failures > 0 &&
      `The division fails in ${counted(failures, "step")}, but correctly rounded ones lead to the same end.`,
    broken >= 0 &&
      `No division fails, but the one of step ${broken + 1} is handed an infinity, a NaN or a zero divisor.`,
    "No division fails.",
  ].find(Boolean);
  return h(
    "div",
    {},
    notes?.map((note) => h("p", { class: "note" }, note)),
    h(
      "p",
      { class: "verdict" },
      ["From ", h("code", {}, z.text), ", ", h("code", {}, scheme), ` in ${format} `],
      [swatch(colourOf(outcome)), `${outcome.meaning}, after ${counted(steps.length, "step")}. `, blame],
    ),
    table("Steps", ["#Step", "Division (opens in the inspector)", "Class", "#Steps off", "Next z"], rows),
  );
}

export function fractalView(app: App): Part {
  const bySchemes = (state: State) => !state.formatsOf;
  const scale = textBox(app, "scale", "Scale s", 8);
  const controls = toolbar(
    comparisonControl(app),
    scale,
    only(bySchemes, formatControl(app)),
    arithmeticControl(app),
    only(bySchemes, schemePicker(app)),
  );
  const start = textBox(app, "start", "Start at z", 28);
  const grid = new MapGrid(
    app,
    (state) => topics(app, state),
    (_, state) => source(app, state, start.element),
  );
  const orbit = new Task();
  const empty = noSchemes();
  const results = h(
    "div",
    {},
    grid.element,
    h("section", {}, h("h2", {}, "One pixel, step by step"), start.element, orbit.element),
  );
  const lead = [
    "Each pixel starts Newton’s method, ",
    math("z ← z −", over(row("s (", raised("z", "3"), "− 1)"), "3s z²")),
    ", and is coloured by the root that it reaches: paler if that takes longer. The scale s cancels, like a change of units, so it should make no difference. Try 1, and try a large one.",
  ];
  const element = h(
    "div",
    { class: "fractal" },
    intro("What does one bad division do to a computation?", lead),
    controls.element,
    empty,
    results,
  );

  return compose(element, [controls, start], (state, visit) => {
    scale.input.placeholder = scaleOf({ ...state, scale: "" }) || "large";
    const shown = topics(app, state);
    empty.hidden = shown.length > 0;
    results.hidden = !empty.hidden;
    grid.show(state, visit);
    const isFollowed = ({ scheme, format }: FormatTopic) =>
      state.formatsOf ? format === state.format : scheme === state.detail;
    const followed = shown.find(isFollowed) ?? shown[0];
    if (!followed) return orbit.clear();
    const { scheme, format, arithmetic } = followed;
    const request = { scheme, format, arithmetic, scale: scaleOf(state), z: state.start };
    orbit.want(requestKey(app, request), visit, async (options) =>
      orbitReport(app, followed, await app.lab.call("orbit", request, options)),
    );
  });
}
