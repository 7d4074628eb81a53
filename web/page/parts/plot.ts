import type { Axis, Tick } from "../../module/lab";
import { type Child, h, svg } from "../dom";
import { redrawable } from "../share/chart";

/** Lines or dots of one colour. Each path is x, y, x, y, …, from 0 at the left and bottom to 1 at the right and top. */
export interface Series {
  /** In the key; a series without one is left out of it. */
  name?: string;
  paths: number[][];
  kind?: "line" | "dashed" | "dots";
  /** Which of the plot's colours, from 0; by default the series' own place. "faint" is grey. */
  colour?: number | "faint";
}

export interface Plot {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Of the area within the axes, in the units of a letter that is 13 high. A square stays one on a slide. */
  width?: number;
  height?: number;
  /** Whatever else is drawn in that area, given its size. */
  marks?(width: number, height: number): Child;
  /** Stands under the plot when it is saved, before the words that say what it was computed from. */
  caption?: string;
}

/** A bar, with its sides and its top from 0 to 1. */
export interface Bar {
  left: number;
  right: number;
  height: number;
  title?: string;
  onPoint?(): void;
}

const margin = { left: 66, right: 20, top: 12, bottom: 48 };
const letter = 13;
const keyLine = 19;
const letterWidth = 7.9;

function tickLabel({ text, power }: Tick, attributes: Record<string, string | number>): SVGElement {
  return svg("text", attributes, text, power && svg("tspan", { dy: -5, class: "power" }, power));
}

function look({ kind = "line", colour }: Series, place: number): Record<string, string | number> {
  return { class: `series ${kind}`, "data-colour": colour === "faint" ? colour : (colour ?? place) % 6 };
}

/** Every tick, or every second or third, so that their labels are clear of each other. Zero is among them. */
export function spaced(ticks: Tick[], length: number, sizeOf: (tick: Tick) => number): Tick[] {
  const zero = Math.max(
    0,
    ticks.findIndex(({ text, power }) => (power || text) === "0"),
  );
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, i) => (i - zero) % stride === 0);
    const isClear = (tick: Tick, before = tick) =>
      tick === before || Math.abs(tick.at - before.at) * length >= (sizeOf(tick) + sizeOf(before)) / 2 + 4;
    if (kept.every((tick, i) => isClear(tick, kept[i - 1]))) return kept;
  }
}

/** The marks of a bar chart. */
export function bars(all: Bar[]): Plot["marks"] {
  return (width, height) =>
    all.map((bar) => {
      const [x, room] = [bar.left * width, Math.max(1.5, (bar.right - bar.left) * width)];
      const gap = Math.min(2, room / 5);
      const element = svg(
        "g",
        { class: "column" },
        bar.title && svg("title", {}, bar.title),
        // This reaches the top, so that a low bar is as easy to point at as a high one.
        svg("rect", { class: "reach", x, width: room, height }),
        svg("rect", { x: x + gap / 2, y: (1 - bar.height) * height, width: room - gap, height: bar.height * height }),
      );
      element.addEventListener("pointerenter", () => bar.onPoint?.());
      return element;
    });
}

/** The key, in lines of a width, and its height. */
function keyOf(series: Series[], width: number): { entries: Child; height: number } {
  let [keyX, keyY] = [0, keyLine / 2];
  const entries = series.map((each, place) => {
    if (!each.name) return undefined;
    const name =
      each.name.length * letterWidth > width - 24 ? `${each.name.slice(0, (width - 32) / letterWidth)}…` : each.name;
    const length = 24 + name.length * letterWidth;
    if (keyX > 0 && keyX + length > width) [keyX, keyY] = [0, keyY + keyLine];
    const sample = svg("path", { ...look(each, place), d: each.kind === "dots" ? "M9 0h0" : "M0 0h18" });
    const entry = svg(
      "g",
      { transform: `translate(${keyX} ${keyY})` },
      sample,
      svg("text", { x: 24, y: 4, class: "name" }, name),
    );
    keyX += length + 16;
    return entry;
  });
  return { entries, height: entries.some(Boolean) ? keyY + keyLine / 2 : 0 };
}

function draw({ title, x, y, series, marks }: Plot, width: number, height: number): SVGElement {
  const outline = ({ paths, kind }: Series) => {
    const point = (path: number[], i: number) =>
      `${((path[2 * i] ?? 0) * width).toFixed(1)} ${((1 - (path[2 * i + 1] ?? 0)) * height).toFixed(1)}`;
    const points = paths.map((path) => Array.from({ length: path.length / 2 }, (_, i) => point(path, i)));
    return points.map((path) => `M${path.join(kind === "dots" ? "h0M" : "L")}h0`).join("");
  };
  const key = keyOf(series, width);
  const bottom = height + margin.bottom + key.height;
  const across = spaced(x.ticks ?? [], width, ({ text, power = "" }) => 7.3 * text.length + 5.6 * power.length);
  const up = spaced(y.ticks ?? [], height, () => letter - 2);
  const whole = [-margin.left, -margin.top, margin.left + width + margin.right, margin.top + bottom];
  return svg(
    "svg",
    { viewBox: whole.join(" "), role: "img", "aria-label": `${title}: ${y.label} against ${x.label}` },
    x.ticks?.map((tick) => [
      svg("path", { class: "grid", d: `M${tick.at * width} 0V${height}` }),
      across.includes(tick) && tickLabel(tick, { x: tick.at * width, y: height + 20, "text-anchor": "middle" }),
    ]),
    y.ticks?.map((tick) => [
      svg("path", { class: "grid", d: `M0 ${(1 - tick.at) * height}H${width}` }),
      up.includes(tick) && tickLabel(tick, { x: -7, y: (1 - tick.at) * height + 4, "text-anchor": "end" }),
    ]),
    // An inner picture cuts off what lies outside the axes.
    svg(
      "svg",
      { width, height },
      series.map((each, place) => svg("path", { ...look(each, place), d: outline(each) })),
    ),
    svg("rect", { class: "border", width, height }),
    marks?.(width, height),
    svg("text", { x: width / 2, y: height + 40, "text-anchor": "middle" }, x.label),
    svg(
      "text",
      { transform: `translate(${12 - margin.left} ${height / 2}) rotate(-90)`, "text-anchor": "middle" },
      y.label,
    ),
    svg("g", { transform: `translate(0 ${height + margin.bottom})` }, key.entries),
  );
}

/** A plot on the lab's axes. Share offers it as a picture. */
export function plot(plotted: Plot): HTMLElement {
  const { title, caption, series, width = innerWidth < 640 ? 290 : 560, height = 300 } = plotted;
  const figure = h(
    "figure",
    { class: "chart", "data-figure": title, "data-caption": caption },
    h("figcaption", {}, title),
    draw(plotted, width, height),
  );
  const square = width === height;
  return redrawable(figure, letter, (wholeWidth, wholeHeight) => {
    const [across, up] = [wholeWidth - margin.left - margin.right, wholeHeight - margin.top - margin.bottom];
    const heightAt = (width: number) => Math.max(120, up - keyOf(series, width).height);
    if (!square) return draw(plotted, across, heightAt(across));
    // A narrower plot has a taller key.
    let side = heightAt(across);
    while (heightAt(side) < side) side--;
    return draw(plotted, side, side);
  });
}

/** The width for a plot that spans the page, at which its letters are about as large as the page's. */
export function pageWide(): number {
  return Math.min(1100, Math.max(250, innerWidth - 150));
}
