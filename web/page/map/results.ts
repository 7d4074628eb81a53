import type { DrawnMap, Layout } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell } from "../dom";
import { asTable } from "../parts/as-table";
import { drawFigure, type Figure, figureSide } from "../share/figure";
import { type Offer, offer, withJSON, withRows } from "../share/offers";
import { list, percent } from "../text";
import { finding, type Panel, type Topic } from "./panel";
import type { Source } from "./source";

/** That of `argand map --json`. */
const jsonVersion = 1;
const quarterTurns = ["0", "π/2", "π", "−π/2"];

function legendOf(maps: DrawnMap[], dark: boolean): Figure["legend"] {
  const wheel = maps.find((map) => map.wheel)?.wheel ?? [];
  const phases = quarterTurns.flatMap((angle, i) => {
    const colour = wheel[Math.round((i * wheel.length) / quarterTurns.length)];
    return colour ? { name: `phase ${angle}`, meaning: "", colour } : [];
  });
  const entries = new Map(maps.flatMap((map) => map.legend).map((entry) => [entry.name, entry]));
  return [...phases, ...[...entries.values()].map((entry) => ({ ...entry, colour: dark ? entry.dark : entry.light }))];
}

/** Says what maps show, and where they were computed: on `device`, unless they name another. */
function provenance(maps: { topic: Topic; drawn: Omit<DrawnMap, "picture"> }[], device: string): string {
  const distinct = (texts: string[]) => [...new Set(texts)];
  const arithmetics = list(distinct(maps.map(({ topic }) => topic.arithmetic ?? "ieee")));
  const formats = list(distinct(maps.map(({ drawn }) => drawn.scene.format)));
  const places = Map.groupBy(maps, ({ drawn }) => drawn.device ?? device);
  const where = [...places].map(([place, there]) =>
    places.size === 1 ? `on ${place}` : `on ${place} for ${list(distinct(there.map(({ topic }) => topic.title)))}`,
  );
  return [
    ...distinct(maps.map(({ drawn }) => drawn.caption)),
    `Computed by Argand in ${formats} under ${arithmetics} arithmetic, ${where.join("; ")}.`,
    ...distinct(maps.flatMap(({ drawn }) => (drawn.reference ? `Judged against ${drawn.reference}.` : []))),
  ].join(" ");
}

/** The maps, computed afresh at a size that suits a slide or a paper whatever the screen. */
function picture(app: App, source: Source, topics: Topic[], shown: Layout["scene"]): Offer {
  const scene = { ...shown, width: figureSide, height: figureSide };
  const make: Offer["make"] = async ({ signal, onProgress }) => {
    const { dark, device } = app;
    const maps: { topic: Topic; drawn: DrawnMap }[] = [];
    const panels: Figure["panels"] = [];
    try {
      for (const [i, topic] of topics.entries()) {
        const map = await source.draw(topic, scene, {
          signal,
          onProgress: (done, total) => onProgress(i * total + done, topics.length * total),
        });
        maps.push({ topic, drawn: map });
        const found = map.wheel ? "" : finding(topic, map).join("");
        panels.push({ ...map, title: topic.title, byline: topic.byline, finding: found });
      }
      // Pictures of values, which have no finding, make the first row.
      panels.sort((a, b) => Number(a.finding !== "") - Number(b.finding !== ""));
      const legend = legendOf(
        maps.map((map) => map.drawn),
        dark,
      );
      return await drawFigure({ panels, legend, caption: provenance(maps, device.name), dark });
    } finally {
      for (const map of maps) map.drawn.picture.close();
    }
  };
  return { label: "Maps, with axes and legend", file: "maps.png", make };
}

/** The figures of finished maps as a table, with the files that can be saved of them. */
export function mapResults(app: App, source: Source, panels: Panel[]): Child {
  const maps = panels.flatMap(({ topic, drawn }) => (drawn ? [{ topic, drawn }] : []));
  if (!maps[0]) return undefined;
  const judged = maps.filter(({ drawn }) => !drawn.wheel);
  const names = [...new Set(judged.flatMap(({ drawn }) => drawn.legend.map((entry) => entry.name)))];
  const entries = ({ drawn }: (typeof maps)[number]) => names.map((name) => drawn.legend.find((e) => e.name === name));
  const rows = judged.map((map) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, map.topic.title)),
      entries(map).map((entry) => numberCell(entry ? percent(entry.share) : "–")),
    ),
  );
  const element = withRows(asTable("Pixels by colour", ["Map", ...names.map((name) => `#${name}`)], rows), () => [
    ["map", ...names],
    ...judged.map((map) => [map.topic.title, ...entries(map).map((entry) => entry?.count)]),
  ]);
  const topics = maps.map((map) => map.topic);
  offer(element, picture(app, source, topics, maps[0].drawn.scene));
  withJSON(element, "maps", { version: jsonVersion, maps: maps.map((map) => map.drawn) });
  const isPicture = maps[0].drawn.device !== undefined;
  return [isPicture && h("p", { class: "caption provenance" }, provenance(maps, app.device.name)), element];
}
