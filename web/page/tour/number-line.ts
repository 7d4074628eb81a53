import type { Anatomy, NumberLine } from "../../module/lab";
import { type App, compose, type Part } from "../app";
import { type Child, h, power, shareOf } from "../dom";
import { bitEditor } from "../parts/bits";
import { Task } from "../parts/task";
import { count, withMinus } from "../text";

type Scale = keyof NonNullable<Anatomy["place"]>;

const scales: Record<Scale, string> = { linear: "To scale", logarithmic: "On a logarithmic scale" };

const at = (value: Anatomy, scale: Scale) => value.place?.[scale] ?? 0;

const powerOfTwo = (value: Anatomy) => power("2", withMinus(String(value.exponent)));

/** The ends have labels, and so do as many powers of two as there is room for. */
function tickLabel(value: Anatomy, scale: Scale, { exponentBits, largest, values }: NumberLine): Child {
  if (value === values.at(-1)) return largest;
  if (value.kind === "zero") return value.exact;
  if (value.significand !== "1") return undefined;
  if (scale === "linear")
    return (
      at(value, scale) > 0.1 && at(value, scale) < 0.9 && (value.exact.length < 7 ? value.exact : powerOfTwo(value))
    );
  const fits = value.exponent % Math.max(exponentBits - 1, 2 ** (exponentBits - 3)) === 0 && at(value, scale) < 0.9;
  return fits && powerOfTwo(value);
}

/** Every value of a small format, on two lines and in a table, with one of them taken apart. */
export function numberLine(app: App): Part {
  const task = new Task();
  let marks: { value: Anatomy; element: HTMLElement }[] = [];
  let chosen: Anatomy | undefined;

  function highlight(): void {
    for (const { value, element } of marks) {
      element.classList.toggle("chosen", value.binary.slice(1) === chosen?.binary.slice(1));
    }
  }

  function marked(value: Anatomy, element: HTMLElement): HTMLElement {
    element.classList.add(value.kind);
    marks.push({ value, element });
    return element;
  }

  const choose = (value?: Anatomy) => value && app.store.go({ dividend: value.exact });

  function ruler(line: NumberLine, scale: Scale): HTMLElement {
    const values = line.values.filter((value) => scale === "linear" || value.kind !== "zero");
    const tick = (value: Anatomy) => {
      const text = tickLabel(value, scale, line);
      return marked(value, h("i", { style: `left: ${shareOf(at(value, scale))}` }, text && h("span", {}, text)));
    };
    const onclick = ({ clientX }: MouseEvent) => {
      const { left, width } = element.getBoundingClientRect();
      const distance = (value: Anatomy) => Math.abs(left + at(value, scale) * width - clientX);
      choose(values.toSorted((x, y) => distance(x) - distance(y))[0]);
    };
    const label = `${scales[scale]}: the values that the table lists`;
    const element = h("div", { class: "ruler", role: "img", "aria-label": label, onclick }, values.map(tick));
    return h("figure", {}, h("figcaption", {}, scales[scale]), element);
  }

  function everyValue({ values, exponentBits, format }: NumberLine): HTMLElement {
    const rows = [...Map.groupBy(values, ({ binary }) => binary.slice(1, 1 + exponentBits))];
    const fractions = rows[0]?.[1].map(({ binary }) => binary.slice(1 + exponentBits)) ?? [];
    const cell = (value: Anatomy) => marked(value, h("td", { onclick: () => choose(value) }, value.exact));
    const heading = (scope: string) => (bits: string) => h("th", { scope }, bits);
    return h(
      "div",
      { class: "scroller values", role: "region", "aria-label": `The values of ${format}`, tabindex: 0 },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, heading("col")("bits"), fractions.map(heading("col")))),
        h(
          "tbody",
          {},
          rows.map(([exponent, row]) => h("tr", {}, heading("row")(exponent), row.map(cell))),
        ),
      ),
    );
  }

  const bits = bitEditor(app, "dividend", ["x"], (value) => {
    chosen = value;
    highlight();
  });
  return compose(h("div", { class: "number-line" }, bits.element, task.element), [bits], ({ format }, visit) => {
    task.want(JSON.stringify({ format }), visit, async (options) => {
      const line = await app.lab.call("numbers", { format }, options);
      marks = [];
      const summary = h(
        "p",
        { class: "caption" },
        `${format} has ${count(BigInt(line.count))} positive numbers, from ${line.smallest} to ${line.largest}, and the gap above 1 is ${line.gapAtOne}.`,
        line.values.length === 0 && " That is too many to draw.",
      );
      if (line.values.length === 0) return summary;
      const element = h(
        "div",
        {},
        summary,
        ruler(line, "linear"),
        ruler(line, "logarithmic"),
        h(
          "p",
          { class: "caption" },
          "A row for each exponent, and a column for each fraction. The first row is subnormal.",
        ),
        everyValue(line),
      );
      highlight();
      return element;
    });
  });
}
