import type { Axis, Tick } from "../../module/lab";

/** Square pictures with their axes, a legend and a caption. */
export interface Figure {
  panels: FigurePanel[];
  legend: { name: string; meaning: string; colour: string }[];
  caption: string;
  dark: boolean;
}

export interface FigurePanel {
  title: string;
  /** Stands at the right of the title: "12% fail". */
  finding: string;
  byline: string;
  picture: CanvasImageSource;
  x: Axis;
  y: Axis;
}

/** Pixels along a side of each picture. */
export const figureSide = 512;

const margin = { left: 92, right: 28, top: 72, bottom: 72 };
const cell = { width: margin.left + figureSide + margin.right, height: margin.top + figureSide + margin.bottom };
const edge = 16;
const lineHeight = 26;
const swatchSide = 16;
const legendColumn = 420;

type Pen = OffscreenCanvasRenderingContext2D;
type Inks = Record<"paper" | "ink" | "soft", string>;

const lightInks: Inks = { paper: "#ffffff", ink: "#1b1e24", soft: "#595e68" };
const darkInks: Inks = { paper: "#12151a", ink: "#e8eaee", soft: "#a2a9b6" };

function style(pen: Pen, font: string, colour: string, align: CanvasTextAlign = "left"): void {
  pen.font = `${font} sans-serif`;
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.textBaseline = "middle";
}

function wrapped(pen: Pen, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(joined).width <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

/** Writes a tick's label, of which the share `anchor` lies left of x. */
function tickLabel(pen: Pen, { text, power = "" }: Tick, x: number, y: number, anchor: number, colour: string): void {
  style(pen, "12px", colour);
  const raised = pen.measureText(power).width;
  style(pen, "15px", colour);
  const base = pen.measureText(text).width;
  const left = x - anchor * (base + raised);
  pen.fillText(text, left, y);
  style(pen, "12px", colour);
  pen.fillText(power, left + base, y - 6);
}

/** Draws a panel whose picture has its top left corner at the origin. */
function drawPanel(pen: Pen, { title, finding, byline, picture, x, y }: FigurePanel, inks: Inks): void {
  const side = figureSide;
  style(pen, "17px", inks.ink, "right");
  pen.fillText(finding, side, -42);
  const room = side - pen.measureText(finding).width - edge;
  style(pen, "bold 22px", inks.ink);
  pen.fillText(title, 0, -42, room);
  style(pen, "15px", inks.soft);
  const [first = "", more] = wrapped(pen, byline, side - edge);
  pen.fillText(more ? `${first}…` : first, 0, -18);

  pen.fillRect(-1, -1, side + 2, side + 2);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, 0, 0, side, side);
  for (const tick of x.ticks ?? []) {
    pen.fillRect(Math.round(tick.at * side), side, 1, 6);
    tickLabel(pen, tick, tick.at * side, side + 22, 0.5, inks.soft);
  }
  for (const tick of y.ticks ?? []) {
    pen.fillRect(-6, Math.round((1 - tick.at) * side), 6, 1);
    tickLabel(pen, tick, -10, (1 - tick.at) * side, 1, inks.soft);
  }
  style(pen, "16px", inks.ink, "center");
  pen.fillText(x.label, side / 2, side + 50, side);
  pen.rotate(-Math.PI / 2);
  pen.fillText(y.label, -side / 2, 10 - margin.left, side);
}

/** Draws a figure as a PNG. */
export function drawFigure({ panels, legend, caption, dark }: Figure): Promise<Blob> {
  const inks = dark ? darkInks : lightInks;
  const columns = panels.length === 4 ? 2 : Math.min(panels.length, panels.length > 9 ? 5 : 3);
  const canvas = new OffscreenCanvas(columns * cell.width + 2 * edge, 1);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser could not make a canvas for the picture");

  const left = edge + margin.left;
  const width = canvas.width - left - edge - margin.right;
  const perRow = Math.floor(width / legendColumn);
  style(pen, "15px", inks.soft);
  const captionLines = wrapped(pen, caption, width);
  const legendTop = Math.ceil(panels.length / columns) * cell.height + lineHeight;
  const captionTop = legendTop + (Math.ceil(legend.length / perRow) + 0.5) * lineHeight;
  canvas.height = captionTop + captionLines.length * lineHeight + edge;
  pen.fillStyle = inks.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);

  panels.forEach((panel, i) => {
    pen.translate(left + (i % columns) * cell.width, margin.top + Math.floor(i / columns) * cell.height);
    drawPanel(pen, panel, inks);
    pen.resetTransform();
  });
  legend.forEach(({ name, meaning, colour }, i) => {
    const [x, y] = [left + (i % perRow) * legendColumn, legendTop + Math.floor(i / perRow) * lineHeight];
    pen.fillStyle = inks.soft;
    pen.fillRect(x - 1, y - swatchSide / 2 - 1, swatchSide + 2, swatchSide + 2);
    pen.fillStyle = colour;
    pen.fillRect(x, y - swatchSide / 2, swatchSide, swatchSide);
    const textLeft = x + 1.6 * swatchSide;
    style(pen, "bold 16px", inks.ink);
    pen.fillText(name, textLeft, y);
    const indent = pen.measureText(`${name}  `).width;
    style(pen, "15px", inks.soft);
    pen.fillText(meaning, textLeft + indent, y, legendColumn - indent - 3 * swatchSide);
  });
  style(pen, "15px", inks.soft);
  for (const [i, line] of captionLines.entries()) pen.fillText(line, left, captionTop + i * lineHeight);
  return canvas.convertToBlob();
}
