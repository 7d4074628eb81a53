/** Pictures are laid out in points, for a 16:9 slide of 13.33 × 7.5 inches that they fill. */
export const slide = { width: 960, height: 540, edge: 12 };

/** The least size of text that can be read from the back of a room, and the distance between its lines. */
export const textSize = 14;
export const lineHeight = 17;

export type Pen = OffscreenCanvasRenderingContext2D;

export interface Inks {
  paper: string;
  ink: string;
  soft: string;
}

export function inksFor(dark: boolean): Inks {
  return dark
    ? { paper: "#12151a", ink: "#e8eaee", soft: "#a2a9b6" }
    : { paper: "#ffffff", ink: "#1b1e24", soft: "#595e68" };
}

/** A sheet of so many points, with `scale` pixels to each. */
export function sheet(width: number, height: number, scale: number, paper: string): Pen {
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser could not make a canvas for the picture");
  pen.fillStyle = paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.textRendering = "geometricPrecision";
  return pen;
}

export const fonts = {
  plain: `${textSize}px sans-serif`,
  bold: `bold ${textSize}px sans-serif`,
  raised: `${0.8 * textSize}px sans-serif`,
};

let ruler: Pen | undefined;

export function widthOf(text: string, font = fonts.plain): number {
  ruler ??= sheet(1, 1, 1, "#fff");
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Breaks text into lines at its spaces. A word that is too long, as a formula may be, breaks where it must. */
export function wrapped(text: string, width: number, font = fonts.plain): string[] {
  const lines: string[] = [];
  for (const word of text.split(/[ \t\r\n]+/).filter(Boolean)) {
    const pieces = widthOf(word, font) > width ? [...word] : [word];
    for (const [i, piece] of pieces.entries()) {
      const joined = `${lines.at(-1)}${i === 0 ? " " : ""}${piece}`;
      if (lines.length > 0 && widthOf(joined, font) <= width) lines[lines.length - 1] = joined;
      else lines.push(piece);
    }
  }
  return lines;
}

/** At most so many lines. The last is kept, since rewrites of a formula often differ only at their ends. */
export function clipped(text: string, width: number, most: number, font = fonts.plain): string[] {
  const lines = wrapped(text, width, font);
  if (lines.length <= most) return lines;
  let tail = [...text].slice(-Math.ceil(width / 3));
  while (tail.length > 1 && widthOf(`…${tail.join("")}`, font) > width) tail = tail.slice(1);
  return [...lines.slice(0, most - 1), `…${tail.join("")}`];
}

/** Writes lines downwards from `top`, and returns where they end. */
export function write(
  pen: Pen,
  lines: string[],
  x: number,
  top: number,
  colour: string,
  font = fonts.plain,
  align: CanvasTextAlign = "left",
): number {
  Object.assign(pen, { font, fillStyle: colour, textAlign: align, textBaseline: "middle" });
  for (const [i, line] of lines.entries()) pen.fillText(line, x, top + (i + 0.5) * lineHeight);
  return top + lines.length * lineHeight;
}
