import type { Axis, GridAxis, GridOffset, GridPoint, Inspection, Neighbourhood } from "../../module/lab";
import { type Child, fill, h, numberCell, svg, table } from "../dom";
import { count, withMinus } from "../text";
import { classTag } from "./classes";
import { plot } from "./plot";

const side = 320;
const pinSize = { height: 21, letter: 7.3 };

const signed = (steps: number) => withMinus(steps > 0 ? `+${steps}` : String(steps));

function stepsText({ steps }: GridOffset): string {
  return steps ? withMinus(`${steps.startsWith("+") ? "+" : ""}${count(BigInt(steps))}`) : "–";
}

function stepAxis(part: string, { lines }: GridAxis): Axis {
  return { label: `${part} part, in steps`, ticks: lines.map(({ steps, at }) => ({ at, text: signed(steps) })) };
}

/** Each line of the grid tells its value when it is pointed at, and those through the nearest number are heavy. */
function gridLines({ lines }: GridAxis, path: (at: number) => string): Child {
  return lines.map(({ steps, text, at }) => [
    steps === 0 && svg("path", { class: "middle", d: path(at) }),
    svg("path", { class: "line", d: path(at) }, svg("title", {}, text)),
  ]);
}

/** The results on the grid of representable numbers around the true value, and the same as a table. */
export class NeighbourhoodChart {
  readonly element = h("div", { class: "neighbourhood" });
  #marked: { schemes: string[]; element: Element }[] = [];
  #chosen = "";

  show({ neighbourhood, format }: Inspection): void {
    this.#marked = [];
    if (!neighbourhood) {
      fill(
        this.element,
        h("p", { class: "caption" }, "The true value is special or not finite, so there is no grid around it."),
      );
      return;
    }
    const { re, im, points } = neighbourhood;
    const explanation = `Each crossing is a complex number that ${format} can hold. The red cross is the true value, and the heavy lines meet at the nearest of them. A dashed result lies beyond the edge; a NaN lies nowhere.`;
    const key = points.map(({ schemes }, i) => `${i + 1}:\u00a0${schemes.join(", ")}.`);
    const figure = plot({
      title: "Results on the grid",
      caption: [...key, explanation].join(" "),
      x: stepAxis("real", re),
      y: stepAxis("imaginary", im),
      series: [],
      marks: (width) => this.#marks(neighbourhood, width),
      width: side,
      height: side,
    });
    const fact = (term: string, ...parts: string[]) => [h("dt", {}, term), parts.map((part) => h("dd", {}, part))];
    fill(
      this.element,
      figure,
      h(
        "div",
        { class: "readings" },
        h("p", { class: "caption" }, explanation),
        h(
          "dl",
          { class: "facts" },
          fact("True value", re.truth, `${im.truth} i`),
          fact("Correctly rounded", re.rounded, `${im.rounded} i`),
          fact("One step", re.gap, `${im.gap} i`),
        ),
        table(
          "Results on the grid",
          ["Mark", "Result of", "#Real steps", "#Imaginary steps", "Class"],
          this.#rows(points),
        ),
      ),
    );
  }

  /** Picks out a scheme's result. */
  highlight(scheme: string): void {
    this.#chosen = scheme;
    for (const { schemes, element } of this.#marked) element.classList.toggle("chosen", schemes.includes(scheme));
  }

  #marks({ re, im, points }: Neighbourhood, size: number): Child {
    const place = (x: number, y: number) => `translate(${x * size} ${(1 - y) * size})`;
    const placed = points.filter(({ re, im }) => re.steps && im.steps);
    // Results beyond the edge can fall on one spot, and then share a mark.
    const pins = [...Map.groupBy(placed, ({ re, im }) => place(re.at, im.at))].map(([transform, group]) => {
      const schemes = group.flatMap((point) => point.schemes);
      const beyond = group.some(({ re, im }) => [re.at, im.at].some((at) => at === 0 || at === 1));
      const numbers = group.map((point) => points.indexOf(point) + 1).join(",");
      const { height, letter } = pinSize;
      const width = Math.max(height, letter * numbers.length + 8);
      const element = svg(
        "g",
        { class: beyond ? "pin beyond" : "pin", transform },
        svg("title", {}, schemes.join(", ")),
        svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
        svg("text", { y: 4.5, "text-anchor": "middle" }, numbers),
      );
      element.classList.toggle("chosen", schemes.includes(this.#chosen));
      this.#marked.push({ schemes, element });
      return element;
    });
    const cross = (name: string) => svg("path", { class: name, d: "M-4.5 -4.5l9 9m0 -9l-9 9" });
    return svg(
      "g",
      { class: "plane" },
      gridLines(re, (at) => `M${at * size} 0V${size}`),
      gridLines(im, (at) => `M0 ${(1 - at) * size}H${size}`),
      pins,
      svg("g", { transform: place(re.truthAt, im.truthAt) }, cross("halo"), cross("true")),
    );
  }

  #rows(points: GridPoint[]): HTMLElement[] {
    return points.map((point, i) => {
      const pin = h("b", { class: "pin" }, String(i + 1));
      this.#marked.push({ schemes: point.schemes, element: pin });
      return h(
        "tr",
        { title: point.result.text },
        h("td", {}, pin),
        h("th", { scope: "row" }, point.schemes.join(", ")),
        numberCell(stepsText(point.re)),
        numberCell(stepsText(point.im)),
        h("td", {}, classTag(point.class)),
      );
    });
  }
}
