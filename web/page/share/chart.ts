import { svg } from "../dom";
import { factsOf, inWords } from "./facts";
import { clipped, fonts, inksFor, lineHeight, sheet, slide, textSize, wrapped, write } from "./slide";
import { paint, standalone } from "./vector";

/** Draws a picture afresh, to fill a box that is measured in the units of its letters. */
type Redraw = (width: number, height: number) => SVGElement;

const redraws = new WeakMap<Element, { redraw: Redraw; letter: number }>();

/** Lets a figure be laid out for a slide, whatever the screen. `letter` is the size of its smallest text. */
export function redrawable(figure: HTMLElement, letter: number, redraw: Redraw): HTMLElement {
  redraws.set(figure, { redraw, letter });
  return figure;
}

const titleFont = "bold 18px sans-serif";
const titleLine = 22;
const gap = 8;
const pixelsToAPoint = 2;

/** Lays a figure out on a slide, with its title and caption, for as long as `use` takes. */
function onSlide<Made>(figure: HTMLElement, use: (page: ReturnType<typeof layOut>) => Made): Made {
  const shown = figure.querySelector("svg");
  const page = layOut(figure, shown as SVGSVGElement);
  if (page.picture === shown) return use(page);
  // Only on the page has a picture its styles and its measures.
  page.picture.style.cssText = `position: fixed; width: ${page.box.width}px; max-width: none; pointer-events: none; text-rendering: geometricPrecision`;
  figure.append(page.picture);
  try {
    return use(page);
  } finally {
    page.picture.remove();
  }
}

function layOut(figure: HTMLElement, shown: SVGSVGElement) {
  const width = slide.width - 2 * slide.edge;
  const title = clipped(figure.dataset.figure ?? "", width, 2, titleFont);
  const caption = [
    ...clipped(figure.dataset.caption ?? "", width, 7),
    ...wrapped(inWords(factsOf(figure)), width).slice(0, 4),
  ];
  const top = slide.edge + title.length * titleLine + gap;
  const captionTop = slide.height - slide.edge - caption.length * lineHeight;
  const height = captionTop - gap - top;
  const { redraw, letter = textSize } = redraws.get(figure) ?? {};
  const picture = (redraw?.((width * letter) / textSize, (height * letter) / textSize) ?? shown) as SVGSVGElement;
  const box = picture.hasAttribute("viewBox") ? picture.viewBox.baseVal : picture.getBBox();
  const scale = Math.min(width / box.width, height / box.height);
  const [x, y] = [(slide.width - scale * box.width) / 2, top + (height - scale * box.height) / 2];
  const scheme = getComputedStyle(figure).colorScheme;
  const dark = scheme === "dark" || (scheme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
  return { title, caption, captionTop, picture, box, scale, x, y, inks: inksFor(dark) };
}

/** A figure that holds an SVG, as a PNG that fills a slide. */
export function chartPNG(figure: HTMLElement): Promise<Blob> {
  return onSlide(figure, ({ title, caption, captionTop, picture, box, scale, x, y, inks }) => {
    const pen = sheet(slide.width, slide.height, pixelsToAPoint, inks.paper);
    for (const [i, line] of title.entries()) {
      write(pen, [line], slide.edge, slide.edge + i * titleLine + 2, inks.ink, titleFont);
    }
    write(pen, caption, slide.edge, captionTop, inks.soft, fonts.plain);
    pen.transform(scale, 0, 0, scale, x - scale * box.x, y - scale * box.y);
    paint(pen, picture);
    return pen.canvas.convertToBlob();
  });
}

/** The same as an SVG. */
export function chartSVG(figure: HTMLElement): Blob {
  return onSlide(figure, ({ title, caption, captionTop, picture, box, scale, x, y, inks }) => {
    const copy = standalone(picture);
    const viewBox = [box.x, box.y, box.width, box.height].join(" ");
    const place = { x, y, width: scale * box.width, height: scale * box.height, viewBox };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
    const lines = (texts: string[], top: number, height: number, look: Record<string, string | number>) =>
      texts.map((text, i) => svg("text", { x: slide.edge, y: top + (i + 0.8) * height, ...look }, text));
    const { width, height } = slide;
    const whole = svg(
      "svg",
      { width: `${width}pt`, height: `${height}pt`, viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif" },
      svg("title", {}, figure.dataset.figure),
      svg("rect", { width, height, fill: inks.paper }),
      lines(title, slide.edge, titleLine, { fill: inks.ink, "font-size": 18, "font-weight": "bold" }),
      copy,
      lines(caption, captionTop, lineHeight, { fill: inks.soft, "font-size": textSize }),
    );
    return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
  });
}
