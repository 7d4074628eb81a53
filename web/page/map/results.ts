import type { DrawnMap, Layout } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell } from "../dom";
import { asTable } from "../parts/as-table";
import { about } from "../share/facts";
import { drawFigure, type Figure, type FigurePanel, figureSide } from "../share/figure";
import { type Offer, offer, withJSON, withRows } from "../share/offers";
import { list, percent } from "../text";
import { finding, type Panel, remark, type Topic } from "./panel";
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

/** Says how and where maps were computed: on `device`, unless they name another. */
function provenance(maps: { topic: Topic; drawn: Omit<DrawnMap, "picture"> }[], device: string): string {
  const distinct = (texts: string[]) => [...new Set(texts)];
  const arithmetics = list(distinct(maps.map(({ topic }) => topic.arithmetic ?? "ieee")));
  const formats = list(distinct(maps.map(({ drawn }) => drawn.scene.format)));
  const places = Map.groupBy(maps, ({ drawn }) => drawn.device ?? device);
  const where = [...places].map(([place, there]) =>
    places.size === 1 ? `on ${place}` : `on ${place} for ${list(distinct(there.map(({ topic }) => topic.title)))}`,
  );
  return [
    `Computed by Argand in ${formats} under ${arithmetics} arithmetic, ${where.join("; ")}.`,
    ...distinct(maps.flatMap(({ drawn }) => (drawn.reference ? `Judged against ${drawn.reference}.` : []))),
  ].join(" ");
}

/** What heads a panel: whose results it has, and for a difference which two are the legend's first and second. */
function wordsOf(topic: Topic, all: Topic[]): Pick<FigurePanel, "title" | "notes" | "byline"> {
  const { title, scheme, candidate, arithmetic = "ieee", against, byline } = topic;
  const name = candidate ?? scheme;
  const notes = [name !== title && name, candidate && scheme && `“/” by ${scheme}`];
  if (against) {
    const [rival, other] = [against.candidate ?? against.scheme, against.arithmetic ?? "ieee"];
    const side = (who: string, under: string) => (other === arithmetic ? who : `${who}, ${under}`);
    const isOneMethod = rival === name && other !== arithmetic;
    const [first, second] = isOneMethod ? [arithmetic, other] : [side(title, arithmetic), side(rival, other)];
    notes.push(`first: ${first}`, `second: ${second}`);
  } else if (all.some((each) => (each.arithmetic ?? "ieee") !== arithmetic)) notes.push(`under ${arithmetic}`);
  const isSaid = against || (name !== title && byline.endsWith(name));
  return { title, notes: notes.flatMap((note) => note || []), byline: isSaid ? "" : byline };
}

/** The maps, computed afresh at a size that suits a slide or a paper whatever the screen. */
function picture(app: App, source: Source, topics: Topic[], { x, y, ...shown }: Layout): Offer {
  const scene = { ...shown.scene, width: figureSide, height: figureSide };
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
        panels.push({ ...wordsOf(topic, topics), picture: map.picture, finding: found, remark: remark(map) });
      }
      // Pictures of values, which have no finding, make the first row.
      panels.sort((a, b) => Number(a.finding !== "") - Number(b.finding !== ""));
      const legend = legendOf(
        maps.map((map) => map.drawn),
        dark,
      );
      const caption = [...new Set(maps.map(({ drawn }) => drawn.caption)), provenance(maps, device.name)].join(" ");
      return await drawFigure({ panels, x, y, legend, caption, dark });
    } finally {
      for (const map of maps) map.drawn.picture.close();
    }
  };
  return { label: "Maps, with axes and legend", file: "maps.png", make };
}

/** The figures of finished maps as a table, with the files that can be saved of them. `captioned` is said above it. */
export function mapResults(app: App, source: Source, panels: Panel[], captioned = ""): Child {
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
      entries(map).map((entry) =>
        numberCell(entry ? percent(entry.share, map.drawn.scene.width * map.drawn.scene.height) : "–"),
      ),
    ),
  );
  const counts = withRows(asTable("Pixels by colour", ["Map", ...names.map((name) => `#${name}`)], rows), () => [
    ["map", ...names],
    ...judged.map((map) => [map.topic.title, ...entries(map).map((entry) => entry?.count)]),
  ]);
  const isPicture = maps[0].drawn.device !== undefined;
  const unsaid = [...new Set(maps.map(({ drawn }) => drawn.caption))].filter((caption) => caption !== captioned);
  const note =
    isPicture && h("p", { class: "caption provenance" }, [...unsaid, provenance(maps, app.device.name)].join(" "));
  const element = h("div", {}, note, judged.length > 0 && counts);
  const topics = maps.map((map) => map.topic);
  offer(element, picture(app, source, topics, maps[0].drawn));
  withJSON(element, "maps", { version: jsonVersion, maps: maps.map((map) => map.drawn) });
  about(element, {
    ...(source.field === "basins" ? { subject: "Newton’s method for z³ = 1", scale: source.key } : app.reading.subject),
    schemes: judged.map(({ topic, drawn: { scene, device = app.device.name } }) => ({
      ...topic,
      ...scene,
      name: topic.title,
      candidate: topic.candidate ?? topic.scheme,
      arithmetic: topic.arithmetic ?? "ieee",
      seed: scene.centres || source.field === "basins" ? undefined : (scene.seed ?? "0"),
      device,
    })),
  });
  return element;
}
