import type { BenchRow, Tick } from "../../module/lab";
import { type Child, h, svg } from "../dom";
import { percent } from "../text";
import { pageWide, plot } from "./plot";

/** Labels are set in a monospaced font, so their size is known before they are on the page. */
const letter = { width: 7.9, height: 15 };
const radius = 5;
const ticks = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Frame = Pick<Box, "width" | "height">;

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The free place nearest to a point for a label, if there is one. */
function placeLabel(frame: Frame, text: string, x: number, y: number, taken: Box[]): Box | undefined {
  const [width, height] = [text.length * letter.width, letter.height];
  const candidates = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].flatMap((lines) =>
    [9, 24, 50, 90].flatMap((gap) =>
      [x + gap, x - gap - width].map((left) => ({
        box: { x: left, y: y + (lines - 0.5) * height, width, height },
        distance: Math.hypot(gap, lines * height),
      })),
    ),
  );
  const isInside = (box: Box) => box.x > 0 && box.x + width < frame.width && box.y > 0 && box.y + height < frame.height;
  return candidates
    .toSorted((a, b) => a.distance - b.distance)
    .find(({ box }) => isInside(box) && !taken.some((other) => overlap(box, other)))?.box;
}

/** Round speeds between two, in millions a second: fewer in each decade as there are more decades. */
function speedTicks(low: number, high: number): number[] {
  const steps = high / low > 300 ? [1] : high / low > 8 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 6, 8];
  const all: number[] = [];
  for (let decade = Math.floor(Math.log10(low)); 10 ** decade <= high; decade++) {
    all.push(...steps.map((step) => step * 10 ** decade));
  }
  return all.filter((tick) => tick >= low && tick <= high);
}

/** The top of the axis of shares, which leaves room for labels above the whole. */
const headroom = 1.08;

function marksOf(rows: BenchRow[], frame: Frame, along: (rate: number) => number): Child {
  const across = (rate: number) => frame.width * along(rate);
  const up = (share: number) => frame.height * (1 - share / headroom);
  const points = rows.flatMap((row) =>
    row.accuracy ? [{ ...row, accuracy: row.accuracy, x: across(row.rate.median), y: up(row.accuracy.exact) }] : [],
  );
  const taken: Box[] = points.flatMap(({ x, y, rate }) => [
    { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius },
    { x: across(rate.low), y, width: across(rate.high) - across(rate.low), height: 0 },
  ]);
  const limits = rows
    .filter((row) => !row.accuracy)
    .flatMap(({ name, rate }) => {
      const x = across(rate.median);
      return [
        svg("line", { class: "limit", x1: x, x2: x, y1: 0, y2: frame.height }),
        svg("text", { x: x - 6, y: frame.height - 8, "text-anchor": "end" }, `a ${name} of the same bytes`),
      ];
    });
  const marks = points.map(({ name, variant = "", rate, accuracy, x, y }) => {
    const kind = name === "exact" ? "exact" : variant.split(",")[0];
    const text = name === "exact" ? `${name} ${variant}` : name;
    const about = `${name} ${variant}: ${percent(accuracy.exact, accuracy.samples)} correctly rounded, ${percent(accuracy.failed, accuracy.samples)} failed`;
    const mark = svg(
      "g",
      { class: "mark", "data-kind": kind ?? "" },
      svg("title", {}, about),
      svg("line", { class: "range", x1: across(rate.low), x2: across(rate.high), y1: y, y2: y }),
      svg("circle", { cx: x, cy: y, r: radius }),
    );
    const box = placeLabel(frame, text, x, y, taken);
    if (box) {
      taken.push(box);
      const end = { x2: box.x > x ? box.x - 1 : box.x + box.width + 1, y2: box.y + box.height / 2 };
      mark.prepend(svg("line", { class: "leader", x1: x, y1: y, ...end }));
      mark.append(svg("text", { x: box.x, y: box.y + box.height - 3 }, text));
    }
    return mark;
  });
  return [limits, marks];
}

/** Accuracy against speed, on a logarithmic axis. A row without an accuracy, which is the copy, is a line. */
export function speedPlot(rows: BenchRow[]): HTMLElement {
  const low = Math.min(...rows.map((row) => row.rate.low)) / 1.4;
  const high = Math.max(...rows.map((row) => row.rate.high)) * 1.4;
  const along = (rate: number) => Math.log(rate / low) / Math.log(high / low);
  const speed = (millions: number): Tick => ({ at: along(millions * 1e6), text: ticks.format(millions) });
  const share = (part: number): Tick => ({ at: part / headroom, text: percent(part, "exact") });
  const hasRings = rows.some(({ accuracy, variant }) => accuracy && variant?.startsWith("ieee"));
  const rings = hasRings ? " A ring is a scheme under ieee, in integer code." : "";
  const caption = `Up and to the right is better. A bar spans the middle half of the rounds.${rings}`;
  return h(
    "div",
    { class: "speed-plot" },
    plot({
      title: "Accuracy against speed",
      caption,
      x: { label: "Millions of quotients a second", ticks: speedTicks(low / 1e6, high / 1e6).map(speed) },
      y: { label: "Correctly rounded", ticks: [0, 0.25, 0.5, 0.75, 1].map(share) },
      series: [],
      marks: (width, height) => marksOf(rows, { width, height }, along),
      width: pageWide(),
      height: 400,
    }),
    h("p", { class: "caption" }, caption),
  );
}
