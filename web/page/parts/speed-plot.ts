import type { BenchRow } from "../../module/lab";
import { h, svg } from "../dom";
import { percent } from "../text";

/** Labels are set in a monospaced font, so their size is known before they are on the page. */
const letter = { width: 7.3, height: 14 };
const radius = 5;
const ticks = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The plot is laid out for the window, so that its labels are legible on a phone without scrolling. */
function frameFor(windowWidth: number) {
  const width = Math.min(1100, Math.max(340, windowWidth - 32));
  return { width, height: 470, left: 62, right: width - 15, top: 34, bottom: 420 };
}

type Frame = ReturnType<typeof frameFor>;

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
  const isInside = (box: Box) =>
    box.x > frame.left && box.x + width < frame.width && box.y > 0 && box.y + height < frame.bottom;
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

function axes(
  frame: Frame,
  low: number,
  high: number,
  across: (rate: number) => number,
  up: (share: number) => number,
): Node[] {
  const { left, right, top, bottom, height } = frame;
  return [
    ...speedTicks(low / 1e6, high / 1e6).flatMap((millions) => {
      const x = across(millions * 1e6);
      return [
        svg("line", { class: "grid", x1: x, x2: x, y1: top, y2: bottom }),
        svg("text", { x, y: bottom + 18, "text-anchor": "middle" }, ticks.format(millions)),
      ];
    }),
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: up(share), y2: up(share) }),
      svg("text", { x: left - 8, y: up(share) + 4, "text-anchor": "end" }, percent(share, "exact")),
    ]),
    svg("text", { x: (left + right) / 2, y: height - 8, "text-anchor": "middle" }, "Millions of quotients a second"),
    svg(
      "text",
      { transform: `translate(13 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" },
      "Correctly rounded",
    ),
  ];
}

/** Accuracy against speed, on a logarithmic axis. A row without an accuracy, which is the copy, is a line. */
export function speedPlot(rows: BenchRow[]): HTMLElement {
  const frame = frameFor(innerWidth);
  const low = Math.min(...rows.map((row) => row.rate.low)) / 1.4;
  const high = Math.max(...rows.map((row) => row.rate.high)) * 1.4;
  const across = (rate: number) =>
    frame.left + ((frame.right - frame.left) * Math.log(rate / low)) / Math.log(high / low);
  const up = (share: number) => frame.bottom - (frame.bottom - frame.top) * share;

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
        svg("line", { class: "limit", x1: x, x2: x, y1: frame.top, y2: frame.bottom }),
        svg("text", { x: x - 6, y: frame.bottom - 8, "text-anchor": "end" }, `a ${name} of the same bytes`),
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
  const label = "Each scheme’s accuracy against its speed. The table below has the figures.";
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${frame.width} ${frame.height}`, role: "img", "aria-label": label },
    ...axes(frame, low, high, across, up),
    ...limits,
    ...marks,
  );
  const hasRings = points.some(({ variant }) => variant?.startsWith("ieee"));
  return h(
    "figure",
    { class: "speed-plot" },
    picture,
    h(
      "figcaption",
      { class: "caption" },
      "Up and to the right is better. A bar spans the middle half of the rounds.",
      hasRings && " A ring is a scheme under ieee, in integer code.",
    ),
  );
}
