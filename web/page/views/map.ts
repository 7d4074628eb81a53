import type { Explanation } from "../../module/lab";
import { arithmetics } from "../../module/types/lists";
import { type App, chosenSchemes, compose, linkTo, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { arithmeticFor, chosenArithmetic } from "../libraries";
import { sceneControls } from "../map/controls";
import { MapGrid } from "../map/grid";
import type { Subject } from "../map/panel";
import { resultCells } from "../parts/classes";
import { arithmeticControl, dropDown, formatControl, options, toolbar } from "../parts/controls";
import { noSchemes } from "../parts/intro";
import { quickRanking } from "../parts/quick-ranking";
import { byline, schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { initial, type State } from "../state";
import { percent } from "../text";

/** The first screen's example: libraries by the names that people know, and that the lab can look up. */
const witnesses = ["Thrust", "NumPy", "Clang", "LAPACK"];

function subjects(app: App, state: State): Subject[] {
  const { arithmetic, against } = state;
  const otherArithmetic = arithmetics.find((name) => name === against);
  return chosenSchemes(app, state).map((scheme) => {
    const own = arithmeticFor(app, scheme, state);
    const subject = { scheme, arithmetic: own, title: scheme };
    if (otherArithmetic) {
      return {
        ...subject,
        against: { scheme, arithmetic: otherArithmetic },
        byline: `first ${own}, second ${against}`,
      };
    }
    if (against) {
      return {
        ...subject,
        against: { scheme: against, arithmetic: chosenArithmetic(arithmetic) },
        byline: `first ${scheme}, second ${against}`,
      };
    }
    return { ...subject, byline: byline(app, scheme) };
  });
}

function comparisonControl(app: App): Part {
  const differences = (names: readonly string[]) => options(names.map((name) => [name, `Difference from ${name}`]));
  const schemes = h("optgroup", { label: "Another scheme" });
  const control = dropDown(app, "against", "Colour by", [
    options([["", "Error"]]),
    h("optgroup", { label: "The same scheme under another arithmetic" }, differences(arithmetics)),
    schemes,
  ]);
  control.element.classList.add("narrow");
  return {
    element: control.element,
    show(state, visit) {
      const names = app.catalogue.schemes.map((scheme) => scheme.name);
      if (schemes.children.length !== names.length) fill(schemes, differences(names));
      control.show(state, visit);
    },
  };
}

/** Says in words what the maps on show have found. */
function findings(grid: MapGrid): Child {
  const found = grid.panels.flatMap(({ subject, drawn }) =>
    drawn?.judged ? [{ subject, share: drawn.flagged, judged: drawn.judged }] : [],
  );
  const [worst, ...others] = found.toSorted((a, b) => b.share - a.share);
  if (!worst || found.length < grid.panels.length) return undefined;
  const name = ({ subject }: typeof worst) => h("code", {}, subject.title);
  const figure = ({ share, judged }: typeof worst) => h("b", {}, share === 0 ? "none" : percent(share, judged));
  const rest = others.length > 4 ? others.slice(-1) : others;
  return [
    ["Here ", name(worst), worst.subject.against ? " gives other bits on " : " fails on ", figure(worst), " of them"],
    rest.map((entry, i) => [i === rest.length - 1 ? " and " : ", ", name(entry), " on ", figure(entry)]),
    ".",
  ];
}

function example(app: App, { dividend, divisor, exact, schemes, format }: Explanation): HTMLElement {
  const { arithmetic } = initial;
  const open = { view: "inspect", format, arithmetic, dividend: dividend.text, divisor: divisor.text } as const;
  const rows = schemes.map((attempt, i) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, linkTo(app.store, { ...open, detail: attempt.scheme ?? attempt.name }, witnesses[i])),
      resultCells(attempt),
    ),
  );
  const truth = [exact.re, exact.im].map((part) => h("td", { class: "digits" }, part.text));
  return h(
    "table",
    { "aria-label": "Example" },
    h("caption", {}, h("code", {}, `(${dividend.text}) / (${divisor.text})`), ` in ${format}`),
    h("tbody", {}, rows, h("tr", { class: "truth" }, h("th", { scope: "row" }, "Correct"), truth)),
  );
}

export function mapView(app: App): Part {
  const grid = new MapGrid(app, (state) => subjects(app, state));
  const controls = toolbar(
    ...sceneControls(app),
    formatControl(app),
    arithmeticControl(app),
    comparisonControl(app),
    schemePicker(app),
  );
  const found = h("span", { class: "findings" });
  const empty = noSchemes();
  const witness = new Task();
  witness.element.classList.add("card", "example");

  const element = h(
    "div",
    {},
    h(
      "div",
      { class: "hero" },
      h(
        "div",
        { class: "intro" },
        h("h1", {}, "Libraries disagree about ", h("span", { class: "formula" }, "(a + bi) / (c + di)")),
        h(
          "p",
          { class: "lead" },
          "Each pixel below is one complex division, done as a real library does it and judged against the correctly rounded quotient. ",
          found,
        ),
      ),
      witness.element,
    ),
    controls.element,
    empty,
    grid.element,
    quickRanking(app, grid),
  );

  grid.addEventListener("drawn", () => fill(found, findings(grid)));

  return compose(element, [controls], (state, visit) => {
    witness.want("example", visit, async (options) => {
      const { format, dividend, divisor } = initial;
      return example(app, await app.lab.call("explain", { format, dividend, divisor, schemes: witnesses }, options));
    });
    empty.hidden = chosenSchemes(app, state).length > 0;
    grid.element.hidden = !empty.hidden;
    grid.show(state, visit);
    fill(found, findings(grid));
  });
}
