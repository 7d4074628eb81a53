import type { GridAxis, GridOffset, GridPoint, Inspection } from "../../module/lab";
import { fill, h, numberCell, shareOf, table } from "../dom";
import { count, withMinus } from "../text";
import { classTag } from "./classes";

const place = (x: number, y: number) => `left: ${shareOf(x)}; bottom: ${shareOf(y)}`;

const signed = (steps: number) => withMinus(steps > 0 ? `+${steps}` : String(steps));

function stepsText({ steps }: GridOffset): string {
  return steps ? withMinus(`${steps.startsWith("+") ? "+" : ""}${count(BigInt(steps))}`) : "–";
}

function gridLines({ lines }: GridAxis, side: "left" | "bottom"): HTMLElement[] {
  return lines.map(({ steps, text, at }) =>
    h(
      "i",
      { class: `line ${side}${steps === 0 ? " middle" : ""}`, style: `${side}: ${shareOf(at)}` },
      h("span", { title: text }, signed(steps)),
    ),
  );
}

/** The results on the grid of representable numbers around the true quotient, and the same as a table. */
export class NeighbourhoodChart {
  readonly element = h("div", { class: "neighbourhood" });
  #marked: { schemes: string[]; element: HTMLElement }[] = [];

  show({ neighbourhood, format }: Inspection): void {
    this.#marked = [];
    if (!neighbourhood) {
      fill(this.element, h("p", { class: "caption" }, "This quotient is not finite, so there is no grid around it."));
      return;
    }
    const { re, im, points } = neighbourhood;
    const plane = h(
      "div",
      { class: "plane", role: "img", "aria-label": "The results on the grid. The table that follows says the same." },
      gridLines(re, "left"),
      gridLines(im, "bottom"),
      this.#marks(points),
      h("b", { class: "true", style: place(re.truthAt, im.truthAt) }),
    );
    const fact = (term: string, ...parts: string[]) => [h("dt", {}, term), parts.map((part) => h("dd", {}, part))];
    fill(
      this.element,
      h(
        "figure",
        {},
        h("small", {}, "↑ imaginary part, in steps"),
        plane,
        h("small", { class: "across" }, "real part, in steps →"),
      ),
      h(
        "div",
        { class: "readings" },
        h(
          "p",
          { class: "caption" },
          `Each crossing is a complex number that ${format} can hold. The red cross is the true quotient, and the heavy lines meet at the nearest of them. A dashed result lies beyond the edge; a NaN lies nowhere.`,
        ),
        h(
          "dl",
          { class: "facts" },
          fact("True quotient", re.truth, `${im.truth} i`),
          fact("Correctly rounded", re.rounded, `${im.rounded} i`),
          fact("One step", re.gap, `${im.gap} i`),
        ),
        table(
          "Results on the grid",
          ["Mark", "Schemes", "#Real steps", "#Imaginary steps", "Class"],
          this.#rows(points),
        ),
      ),
    );
  }

  /** Picks out a scheme's result. */
  highlight(scheme: string): void {
    for (const { schemes, element } of this.#marked) element.classList.toggle("chosen", schemes.includes(scheme));
  }

  /** Results beyond the edge can fall on one spot, and then share a mark. */
  #marks(points: GridPoint[]): HTMLElement[] {
    const placed = points.filter(({ re, im }) => re.steps && im.steps);
    return [...Map.groupBy(placed, ({ re, im }) => place(re.at, im.at))].map(([style, group]) => {
      const schemes = group.flatMap((point) => point.schemes);
      const beyond = group.some(({ re, im }) => [re.at, im.at].some((at) => at === 0 || at === 1));
      const numbers = group.map((point) => points.indexOf(point) + 1).join(",");
      const element = h("b", { class: beyond ? "pin beyond" : "pin", style, title: schemes.join(", ") }, numbers);
      this.#marked.push({ schemes, element });
      return element;
    });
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
