import type { Attempt, Complex, Explanation } from "../../module/lab";
import { type App, chosenSchemes, compose, linkTo, type Part, requestKey, valuesAt } from "../app";
import { type Child, fill, h, table } from "../dom";
import { axesOf } from "../map/axes";
import { valueBoxes } from "../map/fields";
import type { MapGrid } from "../map/grid";
import { headings } from "../map/topics";
import { display } from "../mathml";
import { classTag } from "../parts/classes";
import { Task } from "../parts/task";
import { counted } from "../text";
import { writtenForms } from "./formulas";
import { phaseKey } from "./phase-key";

function written(app: App): Child {
  return headings(app).map(({ name, title }) => {
    const form = writtenForms(app.reading.subject.subject ?? "").find(({ candidate }) => candidate === name);
    if (!form) return undefined;
    const lines = form.lines().map((line) => display(...line));
    return [
      h("h2", {}, h("code", {}, title)),
      h("div", { class: "lines" }, lines),
      h("p", { class: "caption" }, form.remark),
    ];
  });
}

function valuesTable(app: App, { schemes, exact, notes }: Explanation): HTMLElement {
  const row = (name: Child, verdict: Child, { text, re, im }: Complex, attributes: Record<string, string>) =>
    h(
      "tr",
      attributes,
      h("th", { scope: "row" }, name, h("small", {}, verdict)),
      h("td", { class: "digits" }, h("div", {}, re.text), text !== re.text && h("div", {}, `${im.text} i`)),
    );
  const verdict = ({ class: name, steps }: Attempt) => [
    classTag(name),
    (name === "close" || name === "wrong") && `, ${counted(BigInt(steps), "step")}`,
  ];
  const rows = headings(app).map(({ name, title }) => {
    const attempt = schemes.find((each) => each.name === name);
    const link = linkTo(app.store, { view: "inspect", detail: name }, h("code", {}, title));
    return attempt && row(link, verdict(attempt), attempt.result, { "data-scheme": name });
  });
  const truth = exact && row(h("code", {}, "true value"), "correctly rounded", exact, { class: "truth" });
  return h(
    "div",
    {},
    notes?.map((note) => h("p", { class: "note" }, note)),
    table("Values at the point", ["Candidate (opens in Inspect)", "Value"], [rows, truth]),
  );
}

/** What stands beside maps of values: the textbook's formula, the key to the colours, and the numbers at one point. */
export function valuesCard(app: App, grid: MapGrid): Part & { numbers: HTMLElement } {
  const forms = h("div", { class: "written" });
  const key = h("div", { class: "phase-key" });
  const point = valueBoxes(
    app,
    (state) => axesOf(app, state).varied,
    (name) => `At the point ${name}`,
    28,
  );
  const values = new Task();
  values.element.ariaLive = "polite";
  grid.addEventListener("drawn", () => {
    const drawn = grid.panels[0]?.drawn;
    if (drawn?.wheel && !key.hasChildNodes()) fill(key, phaseKey(drawn.wheel, drawn.legend));
  });

  let shown: string | undefined;
  const element = h("div", { class: "card" }, forms, key, point.element, values.element);
  const card = compose(element, [point], (state, visit) => {
    const { subject } = app.reading;
    if (JSON.stringify(subject) !== shown) fill(forms, written(app));
    shown = JSON.stringify(subject);
    const { format, arithmetic } = state;
    const request = {
      ...subject,
      format,
      arithmetic,
      schemes: chosenSchemes(app, state),
      arguments: valuesAt(app, state),
    };
    values.want(requestKey(app, request), visit, async (options) =>
      valuesTable(app, await app.lab.call("explain", { ...request, noRewrites: true }, options)),
    );
  });
  return { ...card, numbers: values.element };
}
