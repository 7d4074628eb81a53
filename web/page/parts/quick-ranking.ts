import { type App, linkTo, requestKey } from "../app";
import { h } from "../dom";
import type { MapGrid } from "../map/grid";
import { initial } from "../state";
import { count } from "../text";
import { ranking } from "./ranking";
import { Task } from "./task";

const samples = 50_000;

/** A small survey of the schemes that a grid maps. It waits for the maps, which it would slow. */
export function quickRanking(app: App, grid: MapGrid): HTMLElement {
  const task = new Task("Ranking");
  const { distribution, seed } = initial;

  grid.addEventListener("sharp", () => {
    const { format, arithmetic } = app.store.state;
    const schemes = [...new Set(grid.panels.filter((panel) => panel.drawn).map((panel) => panel.topic.scheme))];
    if (schemes.length === 0) return task.clear();
    const request = { format, arithmetic, schemes, distribution, seed, samples };
    const name = (detail: string) =>
      linkTo(app.store, { view: "survey", schemes, distribution, seed, samples, detail }, h("code", {}, detail));
    task.want(requestKey(app, request), grid.visit, async (options) =>
      ranking(app, await app.lab.call("survey", request, options), name),
    );
  });
  grid.addEventListener("blank", () => task.clear());

  return h(
    "section",
    { class: "further" },
    h("h2", {}, "Ranked on random operands"),
    h(
      "p",
      { class: "caption" },
      `The same schemes on ${count(samples)} quotients whose four parts are any bit patterns. A result has failed if its class is worse than close. `,
      linkTo(app.store, { view: "survey" }, "Survey other operands"),
      ".",
    ),
    task.element,
  );
}
