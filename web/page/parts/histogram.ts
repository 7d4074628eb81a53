import type { Score } from "../../module/lab";
import { h, numberCell, shareOf } from "../dom";
import { count } from "../text";
import { asTable } from "./as-table";

const mostHistogramLabels = 8;

export function histogram(score: Score): HTMLElement {
  const bins = score.histogram ?? [];
  const tallest = Math.max(1, ...bins.map((bin) => bin.count));
  const labelEvery = Math.ceil(bins.length / mostHistogramLabels);
  const label = (text: string) => text.split(/\^(\d+)/).map((piece, i) => (i % 2 ? h("sup", {}, piece) : piece));
  const bars = bins.map((bin, i) =>
    h(
      "i",
      {
        title: `${bin.label}: ${count(bin.count)}`,
        style: `height: ${shareOf(Math.log1p(bin.count) / Math.log1p(tallest))}`,
      },
      i % labelEvery === 0 && h("small", { class: i % (2 * labelEvery) !== 0 && "minor" }, label(bin.label)),
    ),
  );
  const rows = bins.map((bin) =>
    h("tr", {}, h("th", { scope: "row" }, label(bin.label)), numberCell(count(bin.count))),
  );
  return h(
    "div",
    {},
    h("h3", {}, "Steps off, in the worse part"),
    h("div", { class: "histogram", role: "img", "aria-label": "Histogram of steps; its table follows" }, bars),
    h("p", { class: "caption" }, `Heights are logarithmic, and the tallest is ${count(tallest)}.`),
    asTable("Histogram", ["Steps", "#Count"], rows),
  );
}
