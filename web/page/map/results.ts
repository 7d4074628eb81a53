import type { DrawnMap, Layout } from "../../module/lab";
import type { App } from "../app";
import { h, numberCell } from "../dom";
import { asTable } from "../parts/as-table";
import { drawFigure, type Figure, figureSide } from "../share/figure";
import { type Offer, offer, withJSON, withRows } from "../share/offers";
import { list, percent } from "../text";
import { type Panel, type Subject, verb } from "./panel";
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

/** The maps, computed afresh at a size that suits a slide or a paper whatever the screen. */
function picture(app: App, source: Source, subjects: Subject[], shown: Layout["scene"]): Offer {
  const scene = { ...shown, width: figureSide, height: figureSide };
  const make: Offer["make"] = async ({ signal, onProgress }) => {
    const { dark, device } = app;
    const maps: DrawnMap[] = [];
    const panels: Figure["panels"] = [];
    try {
      for (const [i, subject] of subjects.entries()) {
        const map = await source.draw(subject, scene, {
          signal,
          onProgress: (done, total) => onProgress(i * total + done, subjects.length * total),
        });
        maps.push(map);
        const finding = map.wheel ? "" : `${percent(map.flagged)} ${verb(subject)}`;
        panels.push({ ...map, title: subject.title, byline: subject.byline, finding });
      }
      const arithmetics = list([...new Set(subjects.map((subject) => subject.arithmetic ?? "ieee"))]);
      const caption = `${maps[0]?.caption} Computed by Argand under ${arithmetics} arithmetic, on ${device.name}.`;
      return await drawFigure({ panels, legend: legendOf(maps, dark), caption, dark });
    } finally {
      for (const map of maps) map.picture.close();
    }
  };
  return { label: "Maps, with axes and legend", file: "maps.png", make };
}

/** The figures of finished maps as a table, with the files that can be saved of them. */
export function mapResults(app: App, source: Source, panels: Panel[]): HTMLElement | undefined {
  const maps = panels.flatMap(({ subject, drawn }) => (drawn ? [{ subject, drawn }] : []));
  if (!maps[0]) return undefined;
  const names = [...new Set(maps.flatMap(({ drawn }) => drawn.legend.map((entry) => entry.name)))];
  const entries = ({ drawn }: (typeof maps)[number]) => names.map((name) => drawn.legend.find((e) => e.name === name));
  const rows = maps.map((map) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("code", {}, map.subject.title)),
      entries(map).map((entry) => numberCell(entry ? percent(entry.share) : "–")),
    ),
  );
  const element = withRows(asTable("Pixels by colour", ["Map", ...names.map((name) => `#${name}`)], rows), () => [
    ["map", ...names],
    ...maps.map((map) => [map.subject.title, ...entries(map).map((entry) => entry?.count)]),
  ]);
  const subjects = maps.map((map) => map.subject);
  offer(element, picture(app, source, subjects, maps[0].drawn.scene));
  return withJSON(element, "maps", { version: jsonVersion, maps: maps.map((map) => map.drawn) });
}
