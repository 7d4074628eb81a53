import { h, table } from "../dom";
import { withMinus } from "../text";
import { type Division, only, type Questions } from "./lesson";

/** The parts of a quotient to every digit, rounded down and up, and between them the true ones if they are finite. */
export async function enclosure({ app, options }: Questions, { format, dividend, divisor }: Division) {
  const rounded = async (arithmetic: "down" | "up") => {
    const request = { format, dividend, divisor, arithmetic, schemes: ["exact"] };
    const { schemes, neighbourhood } = await app.lab.call("inspect", request, options);
    const { parts } = await app.lab.call("dissect", { format, value: only(schemes).result.hex }, options);
    return { parts: parts.map((part) => part.exact), neighbourhood };
  };
  const [down, up] = [await rounded("down"), await rounded("up")];
  const grid = up.neighbourhood;
  return { down: down.parts, truth: grid ? [grid.re.truth, grid.im.truth] : ["–", "–"], up: up.parts };
}

export async function enclosureTable(ask: Questions, division: Division): Promise<HTMLElement> {
  const { down, truth, up } = await enclosure(ask, division);
  // The mark of a rounded figure would push its digits out of line with the others'.
  const cell = (digits: string) => h("td", { class: "digits" }, withMinus(digits.replace(/^≈ (.*)/, "$1 (rounded)")));
  const row = (name: string, parts: string[]) => h("tr", {}, h("th", { scope: "row" }, name), parts.map(cell));
  const rows = [row("Rounded up", up), row("True", truth), row("Rounded down", down)];
  return h(
    "div",
    {},
    h(
      "p",
      { class: "caption" },
      "The scheme exact under the arithmetics up and down, with every digit of each result.",
    ),
    h("div", { class: "results" }, table("Enclosure", ["Quotient", "Real part", "Imaginary part"], rows)),
  );
}
