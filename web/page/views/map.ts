import type { Explanation } from "../../module/lab";
import { type App, chosenSchemes, compose, linkTo, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { axesOf } from "../map/axes";
import { comparisonControl, pictureControl, sceneControls, variableControls, viewControl } from "../map/controls";
import { subjectMaps, subjectPicture } from "../map/exhibits";
import type { MapGrid } from "../map/grid";
import { lineControls } from "../map/image";
import { resultCells } from "../parts/classes";
import { only, toolbar } from "../parts/controls";
import { arithmeticControl, formatControl } from "../parts/format-controls";
import { noSchemes } from "../parts/intro";
import { oneOf } from "../parts/one-of";
import { quickRanking } from "../parts/quick-ranking";
import { schemePicker } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { about } from "../share/facts";
import { initial, type State } from "../state";
import { percent } from "../text";

/** The first screen's example: libraries by the names that people know, and that the lab can look up. */
const witnesses = ["Thrust", "NumPy", "Clang", "LAPACK"];

/** Says in words what the maps on show have found. */
function findings(grid: MapGrid): Child {
  const found = grid.panels.flatMap(({ topic, drawn, isInPlace }) =>
    isInPlace && drawn?.judged ? [{ topic, share: drawn.flagged, judged: drawn.judged }] : [],
  );
  const [worst, ...others] = found.toSorted((a, b) => b.share - a.share);
  if (!worst || found.length < grid.panels.length) return undefined;
  const name = ({ topic }: typeof worst) => h("code", {}, topic.title);
  const figure = ({ share, judged }: typeof worst) => h("b", {}, share === 0 ? "none" : percent(share, judged));
  const rest = others.length > 4 ? others.slice(-1) : others;
  return [
    ["Here ", name(worst), worst.topic.against ? " gives other bits on " : " fails on ", figure(worst), " of them"],
    rest.map((entry, i) => [i === rest.length - 1 ? " and " : ", ", name(entry), " on ", figure(entry)]),
    ".",
  ];
}

function example(app: App, { dividend, divisor, exact, schemes, format }: Explanation): HTMLElement {
  const { arithmetic } = initial;
  const open = {
    view: "inspect",
    format,
    arithmetic,
    dividend: dividend.text,
    divisor: divisor.text,
    against: "",
    given: "",
  } as const;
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

function divisionView(app: App): Part {
  const grid = subjectMaps(app);
  const controls = toolbar(
    ...sceneControls(app),
    formatControl(app),
    arithmeticControl(app),
    comparisonControl(app, "scheme"),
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

  for (const type of ["drawn", "blank"]) grid.addEventListener(type, () => fill(found, findings(grid)));

  return compose(element, [controls], (state, visit) => {
    witness.want("example", visit, async (options) => {
      const { format, dividend, divisor } = initial;
      const explanation = await app.lab.call("explain", { format, dividend, divisor, schemes: witnesses }, options);
      return about(example(app, explanation), explanation);
    });
    empty.hidden = chosenSchemes(app, state).length > 0;
    grid.element.hidden = !empty.hidden;
    grid.show(state, visit);
    fill(found, findings(grid));
  });
}

const introductions = {
  errors: [
    "Where does it fail?",
    "Each pixel is one point, computed by each candidate and judged against the true value.",
  ],
  line: ["Where does it fail?", "Each candidate is tried along one real variable, and judged against the true value."],
  values: [
    "What does it compute?",
    "Each pixel is coloured by the value that a candidate gives there. Zeros, poles and branch cuts show, and so does a formula that takes the wrong branch.",
  ],
  both: [
    "What does it compute, and where does it fail?",
    "In floating point a formula may cancel, overflow or take the wrong branch. Each candidate has two maps of the same points: first its values, then its errors.",
  ],
  image: [
    "Where does it send a grid?",
    "Lines in the plane stand beside their true image, and their image under each candidate. On a branch cut, the sign of a zero decides where a line goes.",
  ],
};

function formulaView(app: App): Part {
  const shown = (state: State) => {
    const { isLine, picture } = axesOf(app, state);
    return isLine ? "line" : picture;
  };
  const [title, lead] = [h("h1"), h("p", { class: "lead" })];
  const parts = [
    toolbar(
      pictureControl(app),
      viewControl(app),
      ...variableControls(app),
      formatControl(app),
      arithmeticControl(app),
      only((state) => ["errors", "both"].includes(shown(state)), comparisonControl(app, "candidate")),
    ),
    only((state) => shown(state) === "image", toolbar(...lineControls(app))),
    subjectPicture(app),
  ];
  const element = h(
    "div",
    {},
    h("div", { class: "intro" }, title, lead),
    parts.map((part) => part.element),
  );
  return compose(element, parts, (state) => {
    const [heading, words] = introductions[shown(state)];
    fill(title, heading);
    fill(lead, words);
  });
}

export function mapView(app: App): Part {
  return oneOf(
    h("div"),
    () => (app.reading.kind === "division" ? divisionView : formulaView),
    (make) => make(app),
  );
}
