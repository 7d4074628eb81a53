import type { DrawnMap, Layout } from "../../module/lab";
import type { App } from "../app";
import { type Child, h, numberCell } from "../dom";
import { asTable } from "../parts/as-table";
import { about } from "../share/facts";
import { drawFigure, type Figure, figureSide } from "../share/figure";
import { type Offer, offer, withJSON, withRows } from "../share/offers";
import { count, list, percent } from "../text";
import { finding, type Panel, type Subject } from "./panel";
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
function provenance(maps: { subject: Subject; drawn: Omit<DrawnMap, "picture"> }[], device: string): string {
  const distinct = (texts: string[]) => [...new Set(texts)];
  const arithmetics = list(distinct(maps.map(({ subject }) => subject.arithmetic ?? "ieee")));
  const formats = list(distinct(maps.map(({ drawn }) => drawn.scene.format)));
  const places = Map.groupBy(maps, ({ drawn }) => drawn.device ?? device);
  const where = [...places].map(([place, there]) =>
    places.size === 1 ? `on ${place}` : `on ${place} for ${list(distinct(there.map(({ subject }) => subject.title)))}`,
  );
  return [
    ...distinct(maps.map(({ drawn }) => drawn.caption)),
    `Computed by Argand in ${formats} under ${arithmetics} arithmetic, ${where.join("; ")}.`,
    ...distinct(maps.flatMap(({ drawn }) => (drawn.reference ? `Judged against ${drawn.reference}.` : []))),
  ].join(" ");
}

/** What a panel must say beside its title: which scheme it is, or which two are the legend's first and second. */
function notesOf({ title, scheme, arithmetic = "ieee", against }: Subject): string[] {
  if (!against) return scheme && scheme !== title ? [`scheme: ${scheme}`] : [];
  const other = against.arithmetic ?? "ieee";
  const side = (name: string, under: string) => (other === arithmetic ? name : `${name}, ${under}`);
  const sides =
    scheme === against.scheme ? [arithmetic, other] : [side(scheme, arithmetic), side(against.scheme, other)];
  return [
    ...(scheme === against.scheme ? notesOf({ title, scheme, byline: "" }) : []),
    `first: ${sides[0]}`,
    `second: ${sides[1]}`,
  ];
}

/** A map without a blemish would look like a map that was never drawn. */
function remarkOf({ legend: [best] }: DrawnMap): string {
  return best?.share === 1 ? `In all ${count(best.count)} pixels: ${best.meaning}` : "";
}

/** The maps, computed afresh at a size that suits a slide or a paper whatever the screen. */
function picture(app: App, source: Source, subjects: Subject[], { x, y, ...shown }: Layout): Offer {
  const scene = { ...shown.scene, width: figureSide, height: figureSide };
  const make: Offer["make"] = async ({ signal, onProgress }) => {
    const { dark, device } = app;
    const maps: { subject: Subject; drawn: DrawnMap }[] = [];
    const panels: Figure["panels"] = [];
    try {
      for (const [i, subject] of subjects.entries()) {
        const map = await source.draw(subject, scene, {
          signal,
          onProgress: (done, total) => onProgress(i * total + done, subjects.length * total),
        });
        maps.push({ subject, drawn: map });
        const found = map.wheel ? "" : finding(subject, map).join("");
        const words = { title: subject.title, notes: notesOf(subject), byline: subject.against ? "" : subject.byline };
        panels.push({ ...words, picture: map.picture, finding: found, remark: remarkOf(map) });
      }
      // Pictures of values, which have no finding, make the first row.
      panels.sort((a, b) => Number(a.finding !== "") - Number(b.finding !== ""));
      const legend = legendOf(
        maps.map((map) => map.drawn),
        dark,
      );
      return await drawFigure({ panels, x, y, legend, caption: provenance(maps, device.name), dark });
    } finally {
      for (const map of maps) map.drawn.picture.close();
    }
  };
  return { label: "Maps, with axes and legend", file: "maps.png", make };
}

/** The figures of finished maps as a table, with the files that can be saved of them. */
export function mapResults(app: App, source: Source, panels: Panel[]): Child {
  const maps = panels.flatMap(({ subject, drawn }) => (drawn ? [{ subject, drawn }] : []));
  if (!maps[0]) return undefined;
  const judged = maps.filter(({ drawn }) => !drawn.wheel);
  const names = [...new Set(judged.flatMap(({ drawn }) => drawn.legend.map((entry) => entry.name)))];
  const entries = ({ drawn }: (typeof maps)[number]) => names.map((name) => drawn.legend.find((e) => e.name === name));
  const rows = judged.map((map) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, map.subject.title)),
      entries(map).map((entry) =>
        numberCell(entry ? percent(entry.share, map.drawn.scene.width * map.drawn.scene.height) : "–"),
      ),
    ),
  );
  const element = withRows(asTable("Pixels by colour", ["Map", ...names.map((name) => `#${name}`)], rows), () => [
    ["map", ...names],
    ...judged.map((map) => [map.subject.title, ...entries(map).map((entry) => entry?.count)]),
  ]);
  const subjects = maps.map((map) => map.subject);
  offer(element, picture(app, source, subjects, maps[0].drawn));
  withJSON(element, "maps", { version: jsonVersion, maps: maps.map((map) => map.drawn) });
  about(element, {
    ...(source.key as object),
    ...(source.field === "basins" ? { subject: "Newton’s method for z³ = 1" } : app.reading.subject),
    schemes: judged.map(({ subject: { title, scheme, arithmetic = "ieee", against }, drawn }) => ({
      ...drawn.scene,
      ...{ name: title, scheme, arithmetic, against, device: drawn.device ?? app.device.name },
      seed: drawn.scene.centres ? undefined : (drawn.scene.seed ?? "0"),
    })),
  });
  const isPicture = maps[0].drawn.device !== undefined;
  return [isPicture && h("p", { class: "caption provenance" }, provenance(maps, app.device.name)), element];
}
