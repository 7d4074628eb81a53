import type { Score, Tick } from "../../module/lab";
import { h, numberCell } from "../dom";
import { count } from "../text";
import { asTable } from "./as-table";
import { bars, plot } from "./plot";

/** How many results are how many steps off. */
export function histogram(score: Score, tableName: string): HTMLElement {
  const bins = score.histogram ?? [];
  const tallest = Math.max(1, ...bins.map((bin) => bin.count));
  const heightOf = (n: number) => Math.log1p(n) / Math.log1p(tallest);
  const decades = [...String(tallest)].map((_, i): Tick => {
    const at = heightOf(10 ** i);
    return i < 3 ? { at, text: String(10 ** i) } : { at, text: "10", power: String(i) };
  });
  const steps = bins.map(({ label }, i): Tick => {
    const at = (i + 0.5) / bins.length;
    const power = /\^(\d+)$/.exec(label)?.[1];
    return power ? { at, text: "2", power } : { at, text: label.replace(/.*–/, "") };
  });
  const columns = bins.map((bin, i) => ({
    left: i / bins.length,
    right: (i + 1) / bins.length,
    height: heightOf(bin.count),
    title: `${bin.label}: ${count(bin.count)}`,
  }));
  const label = (text: string) => text.split(/\^(\d+)/).map((piece, i) => (i % 2 ? h("sup", {}, piece) : piece));
  const rows = bins.map((bin) =>
    h("tr", {}, h("th", { scope: "row" }, label(bin.label)), numberCell(count(bin.count))),
  );
  const caption = `Heights are logarithmic, and the tallest is ${count(tallest)}.`;
  return h(
    "div",
    { class: "histogram" },
    plot({
      title: "Steps off, in the worse part",
      caption,
      x: { label: "steps off, at most", ticks: steps },
      y: { label: "results", ticks: decades },
      series: [],
      marks: bars(columns),
      height: 220,
    }),
    h("p", { class: "caption" }, caption),
    asTable(tableName, ["Steps", "#Count"], rows),
  );
}
