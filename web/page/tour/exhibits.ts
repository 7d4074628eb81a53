import type { CallOptions, Price } from "../../module/lab";
import { arithmeticSummaries, arithmetics } from "../../module/types/lists";
import { type App, compose, linkTo, type Part, requestKey, valuesAt } from "../app";
import { fill, h, numberCell, shareOf, table } from "../dom";
import { subjectPicture } from "../map/exhibits";
import { MapGrid } from "../map/grid";
import { Inspector } from "../parts/inspector";
import { ranking } from "../parts/ranking";
import { judgedCells, resultsTable } from "../parts/results-table";
import { byline } from "../parts/scheme-picker";
import { Task } from "../parts/task";
import { about } from "../share/facts";
import type { State } from "../state";
import { count } from "../text";
import { enclosureTable } from "./enclosure";
import { budgetTable, derivativesFigure, sumsFigure } from "./experiments";
import { Questions, samples, surveyOf } from "./lesson";
import { numberLine } from "./number-line";
import type { ExhibitName } from "./settings";

export interface Exhibit {
  label: string;
  /** Whether it is at the state's operands. */
  hasOperands?: boolean;
  make(app: App, schemes: string[]): Part;
}

/** A part that is redone whenever what it `needs` of the state changes. */
function computed<Needs>(
  app: App,
  doing: string | undefined,
  needs: (state: State) => Needs,
  work: (needs: Needs, options: Omit<CallOptions, "attachment">) => Promise<HTMLElement>,
): Part {
  const task = new Task(doing);
  return {
    element: task.element,
    show: (state, visit) => task.want(requestKey(app, needs(state)), visit, (options) => work(needs(state), options)),
  };
}

const arithmeticsOnOffer = (app: App) => arithmetics.filter((name) => name !== "hardware" || app.device.adapter);

function rankingExhibit(app: App, schemes: string[]): Part {
  const caption = h("p", { class: "caption" });
  const survey = computed(
    app,
    "Surveying",
    (state) => surveyOf(state, schemes),
    async (request, options) => {
      const name = (detail: string) =>
        linkTo(app.store, { view: "survey", schemes, samples, seed: request.seed, detail }, h("code", {}, detail));
      return ranking(app, await app.lab.call("survey", request, options), name);
    },
  );
  return compose(h("div", {}, caption, survey.element), [survey], ({ distribution, format }) => {
    const drawn = app.catalogue.distributions.find(({ name }) => name === distribution);
    fill(caption, drawn && `${count(samples)} random divisions in ${format}: ${drawn.summary}.`);
  });
}

function arithmeticsExhibit(app: App, [scheme = ""]: string[]): Part {
  return computed(
    app,
    undefined,
    ({ format, dividend, divisor }) => ({ format, dividend, divisor }),
    async (division, options) => {
      const ask = new Questions(app, options);
      const rows = [];
      for (const arithmetic of arithmeticsOnOffer(app)) {
        const open = { view: "inspect", arithmetic, schemes: [scheme], detail: scheme } satisfies Partial<State>;
        const name = h("th", { scope: "row" }, linkTo(app.store, open, h("code", {}, arithmetic)));
        const attempt = await ask.divide(scheme, { ...division, arithmetic });
        rows.push(h("tr", { "data-arithmetic": arithmetic }, name, judgedCells(attempt)));
      }
      const { exact } = await ask.divide("exact", division);
      const caption = h("p", { class: "caption" }, "The scheme ", h("code", {}, scheme), " under each arithmetic.");
      return h("div", {}, caption, resultsTable("Arithmetic", exact, rows));
    },
  );
}

function differences(app: App, [scheme = ""]: string[]): Part {
  return new MapGrid(app, () =>
    arithmeticsOnOffer(app)
      .filter((name) => name !== "ieee" && name !== "ftz+fma")
      .map((arithmetic) => ({
        scheme,
        arithmetic,
        against: { scheme, arithmetic: "ieee" },
        title: arithmetic,
        byline: `${arithmeticSummaries[arithmetic]}, against ieee`,
      })),
  );
}

function priceTable(prices: Price[]): HTMLElement {
  const dearest = Math.max(...prices.map((price) => price.relative));
  const row = ({ name, relative }: Price) =>
    h(
      "tr",
      { "data-scheme": name },
      h("th", { scope: "row" }, h("code", {}, name)),
      h("td", { class: "wide" }, h("i", { class: "cost", style: `width: ${shareOf(relative / dearest)}` })),
      numberCell(`${relative.toFixed(1)} ×`),
    );
  return h(
    "div",
    {},
    h(
      "p",
      { class: "caption" },
      "Measured just now, in WebAssembly on one core of this computer: f32, one quotient a call, with parts between −1 and 1. These are Argand’s own versions of the schemes, so the libraries’ times may differ.",
    ),
    about(table("Price", ["Scheme", "Time", "#Relative"], prices.map(row)), {
      format: "f32",
      device: "CPU (WebAssembly)",
    }),
  );
}

function problemOf(app: App, state: State) {
  const { subject = "", also = [] } = app.reading.subject;
  return { subject, also: [...also], at: valuesAt(app, state), format: state.format };
}

export const exhibits: Record<ExhibitName, Exhibit> = {
  line: { label: "Number line", make: numberLine },
  steps: {
    label: "Steps",
    hasOperands: true,
    make: (app, schemes) =>
      new Inspector(
        app,
        () => schemes,
        ({ results, steps }) => [results, steps],
      ),
  },
  grid: {
    label: "Grid",
    hasOperands: true,
    make: (app, schemes) =>
      new Inspector(
        app,
        () => schemes,
        ({ results, grid }) => [results, grid],
      ),
  },
  maps: {
    label: "Maps",
    make: (app, schemes) =>
      new MapGrid(app, ({ arithmetic }) =>
        schemes.map((scheme) => ({ scheme, arithmetic, title: scheme, byline: byline(app, scheme) })),
      ),
  },
  ranking: { label: "Ranking", make: rankingExhibit },
  arithmetics: { label: "Results", hasOperands: true, make: arithmeticsExhibit },
  directions: {
    label: "Up and down",
    hasOperands: true,
    make: (app) =>
      computed(
        app,
        undefined,
        ({ format, dividend, divisor }) => ({ format, dividend, divisor }),
        (division, options) => enclosureTable(new Questions(app, options), division),
      ),
  },
  differences: { label: "Maps", make: differences },
  price: {
    label: "Price",
    make: (app, schemes) =>
      computed(
        app,
        "Timing",
        () => ({ schemes }),
        async (request, options) => priceTable(await app.lab.call("prices", request, options)),
      ),
  },
  errors: { label: "Errors", make: subjectPicture },
  image: { label: "Picture", make: subjectPicture },
  budget: {
    label: "Whose error",
    hasOperands: true,
    make: (app) =>
      computed(
        app,
        undefined,
        (state) => problemOf(app, state),
        async (problem, options) => budgetTable(await new Questions(app, options).budget(problem), problem.format),
      ),
  },
  derivatives: {
    label: "Derivatives",
    hasOperands: true,
    make: (app) =>
      computed(
        app,
        undefined,
        (state) => problemOf(app, state),
        async (problem, options) =>
          derivativesFigure(await new Questions(app, options).derivatives(problem), problem.format),
      ),
  },
  sums: {
    label: "Sums",
    make: (app) =>
      computed(
        app,
        "Adding",
        ({ terms, format }) => ({ terms, format }),
        async (request, options) => sumsFigure(await new Questions(app, options).sums(request), request),
      ),
  },
};
