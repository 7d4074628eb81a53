import type { Axis, Tick } from "../../module/lab";
import { spaced } from "../parts/plot";
import {
  clipped,
  fonts,
  type Inks,
  inksFor,
  lineHeight,
  type Pen,
  sheet,
  slide,
  widthOf,
  wrapped,
  write,
} from "./slide";

/** Square pictures on the same axes, with a legend and a caption. */
export interface Figure {
  panels: FigurePanel[];
  x: Axis;
  y: Axis;
  legend: { name: string; meaning: string; colour: string }[];
  caption: string;
  dark: boolean;
}

export interface FigurePanel {
  title: string;
  /** "12% fail". */
  finding: string;
  /** What must be said of it, a line each. */
  notes: string[];
  /** What is said of it where there is room. */
  byline: string;
  /** Stands on a picture that is all of one colour, to say why. */
  remark: string;
  picture: CanvasImageSource;
}

/** Pixels along a side of each picture. */
export const figureSide = 512;

/** These are in points. Pictures shrink to the least side, and after that the text shrinks with them. */
const leastSide = 100;
const gap = 14;
const tickLength = 4;
const tickRoom = tickLength + lineHeight + 3;
const swatch = { side: 12, room: 18 };
const legendWidth = 200;

const fewestPixels = 1920;
const mostPixels = 6000;

const tickWidth = ({ text, power = "" }: Tick) => widthOf(text) + widthOf(power, fonts.raised);

/** A panel's words, as they break at a width. The finding shares the title's line if it can. */
function heading({ title, finding, notes, byline }: FigurePanel, width: number) {
  const titles = clipped(title, width, 4, fonts.bold);
  const isBeside = widthOf(titles.at(-1) ?? "", fonts.bold) + gap + widthOf(finding) <= width;
  const bylines = wrapped(byline, width);
  if (bylines.length > 2) bylines.splice(1, Infinity, `${bylines[1]?.replace(/\s*\S*$/, "")}…`);
  const under = [...notes.flatMap((note) => clipped(note, width, 4)), ...bylines];
  const findings = isBeside ? [] : wrapped(finding, width);
  return { titles, findings, under, height: (titles.length + findings.length + under.length) * lineHeight + 4 };
}

/** Sets the legend in columns of a width, and returns each entry's place. */
function setLegend({ legend }: Figure, columns: number, width: number) {
  const entries = legend.map((entry) => {
    const indent = widthOf(`${entry.name}  `, fonts.bold);
    const isBeside = indent + widthOf(entry.meaning) <= width - swatch.room - gap || !entry.meaning;
    const lines = isBeside ? [entry.meaning] : ["", ...wrapped(entry.meaning, width - swatch.room)];
    return { ...entry, indent: isBeside ? indent : 0, lines, x: 0, y: 0 };
  });
  let height = 0;
  for (let first = 0; first < entries.length; first += columns) {
    const row = entries.slice(first, first + columns);
    for (const [i, entry] of row.entries()) Object.assign(entry, { x: i * width, y: height });
    height += Math.max(...row.map((entry) => entry.lines.length)) * lineHeight + 3;
  }
  return { entries, height };
}

/** One way to fill a sheet that is `zoom` slides wide: so many columns of panels, with the legend beside or below them. */
function arrange(figure: Figure, zoom: number, columns: number, legendColumns: number) {
  const [width, height] = [slide.width * zoom, slide.height * zoom];
  const inner = width - 2 * slide.edge;
  const isBeside = legendColumns === 1;
  const legend = setLegend(figure, legendColumns, isBeside ? legendWidth : inner / legendColumns);
  const caption = clipped(figure.caption, inner, 6);
  const captionTop = height - slide.edge - caption.length * lineHeight;
  const floor = captionTop - 6 - (isBeside ? 0 : legend.height + 4);
  const yLabel = wrapped(figure.y.label, floor - slide.edge);
  const margin = slide.edge + yLabel.length * lineHeight + Math.max(0, ...(figure.y.ticks ?? []).map(tickWidth)) + 12;
  const room = width - slide.edge - margin - (isBeside ? legendWidth : 0);
  const xLabel = wrapped(figure.x.label, room);
  // One or two pictures are no wider than the sheet is high, and what they leave is shared between its sides.
  const cell = Math.min(room / columns, floor);
  const inset = (room - columns * cell) / 2;
  const left = margin + inset;
  const headings = figure.panels.map((panel) => heading(panel, cell - gap));
  const rows = Array.from({ length: Math.ceil(headings.length / columns) }, (_, row) =>
    Math.max(...headings.slice(row * columns, (row + 1) * columns).map((each) => each.height)),
  );
  const words = rows.reduce((sum, row) => sum + row + 8, -8) + tickRoom + xLabel.length * lineHeight;
  const fits = !isBeside || legend.height <= floor - slide.edge;
  const side = fits ? Math.min(cell - 2 * gap, (floor - slide.edge - words) / rows.length) : 0;
  const top = (slide.edge + floor - words - side * rows.length) / 2;
  const legendAt = isBeside
    ? { x: width - slide.edge - legendWidth - inset, y: (slide.edge + floor - legend.height) / 2 }
    : { x: slide.edge, y: floor + 4 };
  return {
    width,
    height,
    columns,
    inset,
    left,
    top,
    floor,
    cell,
    side,
    rows,
    headings,
    xLabel,
    yLabel,
    legend,
    legendAt,
    caption,
    captionTop,
  };
}

type Arrangement = ReturnType<typeof arrange>;

/** The arrangement with the largest pictures. */
function bestArrangement(figure: Figure): Arrangement {
  const columnCounts = Array.from({ length: Math.min(figure.panels.length, 10) }, (_, i) => i + 1);
  for (let zoom = 1; ; zoom *= 1.1) {
    const best = columnCounts
      .flatMap((columns) => [1, 3, 4].map((legendColumns) => arrange(figure, zoom, columns, legendColumns)))
      .reduce((a, b) => (b.side > a.side ? b : a));
    if (best.side >= leastSide) return best;
  }
}

/** Writes a tick's label, of which the share `anchor` lies left of x. */
function tickLabel(pen: Pen, tick: Tick, x: number, top: number, anchor: number, colour: string): void {
  const left = x - anchor * tickWidth(tick);
  write(pen, [tick.text], left, top, colour);
  if (tick.power) write(pen, [tick.power], left + widthOf(tick.text), top - 5, colour, fonts.raised);
}

function drawPanels(pen: Pen, figure: Figure, plan: Arrangement, inks: Inks, scale: number): number {
  const { columns, cell, side } = plan;
  const [xTicks, yTicks] = [figure.x.ticks ?? [], figure.y.ticks ?? []];
  // A picture that starts between two pixels would have blended colours.
  const snapped = (length: number) => Math.round(length * scale) / scale;
  const hair = snapped(0.6);
  let [top, bottom] = [0, plan.top - 8];
  for (const [i, { finding, remark, picture }] of figure.panels.entries()) {
    const { titles = [], findings = [], under = [] } = plan.headings[i] ?? {};
    const height = plan.rows[Math.floor(i / columns)] ?? 0;
    if (i % columns === 0) {
      top = snapped(bottom + 8 + height);
      bottom = top + side;
    }
    const left = snapped(plan.left + (i % columns) * cell);
    const line = write(pen, titles, left, top - height, inks.ink, fonts.bold);
    if (findings.length === 0) {
      const after = widthOf(titles.at(-1) ?? "", fonts.bold) + gap;
      write(pen, [finding], left + Math.max(after, side - widthOf(finding)), line - lineHeight, inks.ink);
    }
    write(pen, under, left, write(pen, findings, left, line, inks.ink), inks.soft);

    pen.fillRect(left - hair, top - hair, side + 2 * hair, side + 2 * hair);
    pen.drawImage(picture, left, top, side, side);
    for (const { at } of xTicks) pen.fillRect(left + at * side - hair / 2, bottom, hair, tickLength);
    for (const { at } of yTicks) pen.fillRect(left - tickLength, bottom - at * side - hair / 2, tickLength, hair);
    if (i >= (plan.rows.length - 1) * columns) {
      for (const tick of spaced(xTicks, side, tickWidth)) {
        // The labels at the ends keep to their own side of the gap between two panels.
        const overhang = (cell - side) / 2 - 3 - tickWidth(tick) / 2;
        const x = Math.min(Math.max(tick.at * side, -overhang), side + overhang);
        tickLabel(pen, tick, left + x, bottom + tickLength + 3, 0.5, inks.soft);
      }
    }
    if (i % columns === 0) {
      for (const tick of spaced(yTicks, side, () => lineHeight)) {
        tickLabel(pen, tick, left - tickLength - 3, bottom - tick.at * side - lineHeight / 2, 1, inks.soft);
      }
    }
    const lines = wrapped(remark, side - 12);
    const remarkTop = top + (side - lines.length * lineHeight) / 2;
    pen.fillStyle = inks.paper;
    if (remark) pen.fillRect(left + 4, remarkTop - 3, side - 8, lines.length * lineHeight + 6);
    write(pen, lines, left + side / 2, remarkTop, inks.ink, fonts.plain, "center");
  }
  return bottom;
}

/** Draws a figure as a PNG that fills a slide. */
export function drawFigure(figure: Figure): Promise<Blob> {
  const inks = inksFor(figure.dark);
  const plan = bestArrangement(figure);
  // Each pixel of a picture becomes a whole number of the sheet's, unless the sheet would be huge.
  const natural = figureSide / plan.side;
  const scale = Math.min(natural * Math.ceil(fewestPixels / (natural * plan.width)), mostPixels / plan.width);
  const pen = sheet(plan.width, plan.height, scale, inks.paper);
  pen.imageSmoothingEnabled = false;

  const bottom = drawPanels(pen, figure, plan, inks, scale);
  const middle = plan.left + ((plan.columns - 1) * plan.cell + plan.side) / 2;
  const across = Math.max(middle, plan.left + widthOf(plan.xLabel[0] ?? "") / 2);
  write(pen, plan.xLabel, across, bottom + tickRoom, inks.ink, fonts.plain, "center");
  for (const { name, colour, lines, indent, ...at } of plan.legend.entries) {
    const [x, y] = [plan.legendAt.x + at.x, plan.legendAt.y + at.y];
    pen.fillStyle = inks.soft;
    pen.fillRect(x - 0.6, y + 1.4, swatch.side + 1.2, swatch.side + 1.2);
    pen.fillStyle = colour;
    pen.fillRect(x, y + 2, swatch.side, swatch.side);
    write(pen, [name], x + swatch.room, y, inks.ink, fonts.bold);
    write(pen, lines, x + swatch.room + indent, y, inks.soft);
  }
  write(pen, plan.caption, slide.edge, plan.captionTop, inks.soft);
  pen.rotate(-Math.PI / 2);
  const up = (plan.top + (plan.rows[0] ?? 0) + bottom) / 2;
  const half = widthOf(plan.yLabel[0] ?? "") / 2;
  const centre = Math.min(Math.max(up, slide.edge + half), plan.floor - half);
  write(pen, plan.yLabel, -centre, slide.edge + plan.inset, inks.ink, fonts.plain, "center");
  return pen.canvas.convertToBlob();
}
