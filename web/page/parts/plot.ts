import type { Axis, Tick } from "../../module/lab";
import { h, svg } from "../dom";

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
  /** Of the area within the axes, in the units of a letter that is 13 high. */
  width?: number;
  height?: number;
}

const margin = { left: 66, right: 20, top: 12, bottom: 48 };
const keyLine = 19;
const letterWidth = 7.9;

function tickLabel({ text, power }: Tick, attributes: Record<string, string | number>): SVGElement {
  return svg("text", attributes, text, power && svg("tspan", { dy: -5, class: "power" }, power));
}

function look({ kind = "line", colour }: Series, place: number): Record<string, string | number> {
  return { class: `series ${kind}`, "data-colour": colour === "faint" ? colour : (colour ?? place) % 6 };
}

/** A plot on the lab's axes. Share offers it as a picture. */
export function plot({ title, x, y, series, width = innerWidth < 640 ? 290 : 560, height = 300 }: Plot): HTMLElement {
  const outline = ({ paths, kind }: Series) => {
    const point = (path: number[], i: number) =>
      `${((path[2 * i] ?? 0) * width).toFixed(1)} ${((1 - (path[2 * i + 1] ?? 0)) * height).toFixed(1)}`;
    const points = paths.map((path) => Array.from({ length: path.length / 2 }, (_, i) => point(path, i)));
    return points.map((path) => `M${path.join(kind === "dots" ? "h0M" : "L")}h0`).join("");
  };
  let [keyX, keyY] = [0, height + margin.bottom + keyLine / 2];
  const key = series.map((each, place) => {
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
  const bottom = key.some(Boolean) ? keyY + keyLine / 2 : height + margin.bottom;
  const whole = [-margin.left, -margin.top, margin.left + width + margin.right, margin.top + bottom];
  const picture = svg(
    "svg",
    { viewBox: whole.join(" "), role: "img", "aria-label": `${title}: ${y.label} against ${x.label}` },
    x.ticks?.map((tick) => [
      svg("path", { class: "grid", d: `M${tick.at * width} 0V${height}` }),
      tickLabel(tick, { x: tick.at * width, y: height + 20, "text-anchor": "middle" }),
    ]),
    y.ticks?.map((tick) => [
      svg("path", { class: "grid", d: `M0 ${(1 - tick.at) * height}H${width}` }),
      tickLabel(tick, { x: -7, y: (1 - tick.at) * height + 4, "text-anchor": "end" }),
    ]),
    // An inner picture cuts off what lies outside the axes.
    svg(
      "svg",
      { width, height },
      series.map((each, place) => svg("path", { ...look(each, place), d: outline(each) })),
    ),
    svg("rect", { class: "border", width, height }),
    svg("text", { x: width / 2, y: height + 40, "text-anchor": "middle" }, x.label),
    svg(
      "text",
      { transform: `translate(${12 - margin.left} ${height / 2}) rotate(-90)`, "text-anchor": "middle" },
      y.label,
    ),
    key,
  );
  return h("figure", { class: "chart", "data-figure": title }, h("figcaption", {}, title), picture);
}
