import type { Pen } from "./slide";

/** All of a style that the page's plots use. */
const properties = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "display",
];

/** A copy of a picture on the page, which looks the same without the page's styles. */
export function standalone(picture: SVGSVGElement): SVGSVGElement {
  const copy = picture.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [i, element] of [picture, ...picture.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(element);
    const inherited = i > 0 && element.parentElement ? getComputedStyle(element.parentElement) : undefined;
    for (const name of ["class", "style"]) copies[i]?.removeAttribute(name);
    for (const name of properties) {
      const value = style.getPropertyValue(name);
      if (value !== inherited?.getPropertyValue(name) || element.hasAttribute(name))
        copies[i]?.setAttribute(name, value);
    }
  }
  // Not every editor knows that a colour can be transparent.
  for (const unseen of copy.querySelectorAll('[fill="rgba(0, 0, 0, 0)"]')) unseen.setAttribute("fill", "none");
  return copy;
}

function outline(shape: SVGGeometryElement): Path2D {
  if (shape instanceof SVGPathElement) return new Path2D(shape.getAttribute("d") ?? "");
  if (shape instanceof SVGPolylineElement) return new Path2D(`M${shape.getAttribute("points")}`);
  if (shape instanceof SVGPolygonElement) return new Path2D(`M${shape.getAttribute("points")}Z`);
  const path = new Path2D();
  const { x, y, width, height } = shape.getBBox();
  if (shape instanceof SVGLineElement) {
    path.moveTo(shape.x1.baseVal.value, shape.y1.baseVal.value);
    path.lineTo(shape.x2.baseVal.value, shape.y2.baseVal.value);
  } else if (shape instanceof SVGRectElement) path.roundRect(x, y, width, height, shape.rx.baseVal.value);
  else path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}

function paintShape(pen: Pen, shape: SVGGeometryElement, style: CSSStyleDeclaration): void {
  const [path, alpha] = [outline(shape), pen.globalAlpha];
  if (style.fill !== "none") {
    Object.assign(pen, { fillStyle: style.fill, globalAlpha: alpha * Number(style.fillOpacity) });
    pen.fill(path);
  }
  const lineWidth = Number.parseFloat(style.strokeWidth);
  if (style.stroke === "none" || lineWidth === 0) return;
  Object.assign(pen, { strokeStyle: style.stroke, globalAlpha: alpha * Number(style.strokeOpacity), lineWidth });
  Object.assign(pen, { lineCap: style.strokeLinecap, lineJoin: style.strokeLinejoin });
  pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  // A canvas leaves out a line of no length, which in SVG is a dot.
  const dots = shape.getAttribute("d")?.replace(/h0(?![.\d])/g, "h0.01");
  pen.stroke(dots ? new Path2D(dots) : path);
}

/** Writes each run of a text where the browser has set it. */
function paintText(pen: Pen, text: SVGTextElement): void {
  const runs = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  const baselines: Record<string, CanvasTextBaseline> = { middle: "middle", central: "middle", hanging: "hanging" };
  let letter = 0;
  while (runs.nextNode() && letter < text.getNumberOfChars()) {
    const { parentElement, textContent } = runs.currentNode;
    if (!(parentElement instanceof SVGTextContentElement)) continue;
    const words = (textContent ?? "").replace(/\s+/g, " ").replace(letter === 0 ? /^ / : /^$/, "");
    const { fill, fontStyle, fontWeight, fontSize, fontFamily, dominantBaseline } = getComputedStyle(parentElement);
    const { x, y } = text.getStartPositionOfChar(letter);
    Object.assign(pen, { font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`, fillStyle: fill });
    Object.assign(pen, { textAlign: "left", textBaseline: baselines[dominantBaseline] ?? "alphabetic" });
    pen.fillText(words, x, y);
    letter += words.length;
  }
}

/**
 * Draws a picture that is on the page, in the units of its viewBox. The browser would do it, but only from a blob: or
 * data: address, which the content security policy forbids.
 */
export function paint(pen: Pen, picture: SVGSVGElement): void {
  const matrixOf = (element: SVGGraphicsElement) => DOMMatrix.fromMatrix(element.getScreenCTM() ?? undefined);
  const fromScreen = pen.getTransform().multiply(matrixOf(picture).inverse());
  const visit = (element: Element) => {
    const style = getComputedStyle(element);
    if (!(element instanceof SVGGraphicsElement) || element instanceof SVGDefsElement || style.display === "none")
      return;
    pen.save();
    pen.globalAlpha *= Number(style.opacity);
    if (element instanceof SVGSVGElement && element !== picture && style.overflow !== "visible") {
      const { x, y, width, height } = element;
      pen.beginPath();
      pen.rect(x.baseVal.value, y.baseVal.value, width.baseVal.value, height.baseVal.value);
      pen.clip();
    }
    pen.setTransform(fromScreen.multiply(matrixOf(element)));
    if (element instanceof SVGTextElement) paintText(pen, element);
    else if (element instanceof SVGGeometryElement) paintShape(pen, element, style);
    else for (const child of element.children) visit(child);
    pen.restore();
  };
  visit(picture);
}
