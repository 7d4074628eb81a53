import type { Format } from "../../module/lab";
import {
  arithmeticSummaries,
  arithmetics,
  censusWidth,
  exponentBits,
  formats,
  fractionBits,
  modifiers,
  namedFormats,
} from "../../module/types/lists";
import { type App, compose, type Part } from "../app";
import { fill, h } from "../dom";
import { formatOfSizes, hasCensus, type Sizes, sizesOf, toggled } from "../formats";
import type { State } from "../state";
import { dropDown, labelled, menu, options, segmented } from "./controls";

type FormatField = "format" | "censusFormat";

const resetOf = (field: FormatField): Partial<State> => (field === "format" ? { viewport: null } : {});

export function formatButtons(app: App, field: FormatField, label: string, offered: readonly Format[]): Part {
  return segmented(app, field, label, Object.fromEntries(offered.map((f) => [f, f])), resetOf(field));
}

/** Chooses a format by the bits of its exponent and of its fraction. */
export function sizeControls({ store }: App, field: FormatField): Part[] {
  const widest = field === "format" ? Infinity : censusWidth;
  const mostFraction = (exponent: number) => Math.min(fractionBits.max, widest - 1 - exponent);
  const control = (label: string, place: 0 | 1, { min, max }: typeof exponentBits): Part => {
    const onchange = () => {
      const [asked = 0, fraction = 0] = sizesOf(store.state[field]).with(place, Number(select.value));
      const exponent = Math.min(asked, exponentBits.max);
      const sizes: Sizes = [exponent, Math.min(fraction, mostFraction(exponent))];
      store.go({ ...resetOf(field), [field]: formatOfSizes(sizes) });
    };
    const counts = Array.from({ length: max - min + 1 }, (_, i) => String(min + i));
    const select = h("select", { onchange }, options(counts.map((count) => [count, count])));
    return {
      element: labelled(label, select),
      show(state) {
        const sizes = sizesOf(state[field]);
        select.value = String(sizes[place]);
        if (place === 1)
          for (const option of select.options) option.disabled = Number(option.value) > mostFraction(sizes[0]);
      },
    };
  };
  return [
    control("Exponent bits", 0, { ...exponentBits, max: Math.min(exponentBits.max, widest - 2) }),
    control("Fraction bits", 1, { ...fractionBits, max: mostFraction(exponentBits.min) }),
  ];
}

/** The usual formats, and the rest in a menu, whose button names the one chosen there. */
export function formatControl(app: App, field: FormatField = "format"): Part {
  const fits = (format: Format) => field === "format" || hasCensus(format);
  const usual = formatButtons(app, field, "Format", formats.filter(fits));
  const others = namedFormats.filter((format) => fits(format) && !formats.includes(format));
  const named = formatButtons(app, field, "By name", others);
  for (const button of named.element.querySelectorAll("input")) button.name = `${field} by name`;
  const sizes = sizeControls(app, field);
  const label = h("span");
  const more = menu(
    label,
    named.element,
    h(
      "div",
      { class: "buttons" },
      sizes.map((part) => part.element),
    ),
  );
  const element = h("div", { class: "formats" }, usual.element, more);
  return compose(element, [usual, named, ...sizes], (state) => {
    const isUsual = formats.includes(state[field]);
    fill(label, isUsual ? "More" : state[field]);
    more.classList.toggle("chosen", !isUsual);
  });
}

/** The usual arithmetics, and then each that is one modifier away from the present one. */
export function arithmeticControl(app: App): Part {
  const usual = options(arithmetics.map((name) => [name, `${name} · ${arithmeticSummaries[name]}`]));
  const near = h("optgroup", { label: "Add or remove a modifier" });
  const control = dropDown(app, "arithmetic", "Arithmetic", [usual, near]);
  control.element.classList.add("arithmetic");
  let shown: string | undefined;
  return {
    element: control.element,
    show(state, visit) {
      const { arithmetic } = state;
      if (arithmetic !== shown) {
        const choices = modifiers.flatMap((modifier): [string, string][] => {
          const other = toggled(arithmetic, modifier);
          const change = other.split("+").includes(modifier) ? arithmeticSummaries[modifier] : `without ${modifier}`;
          return arithmetics.includes(other) ? [] : [[other, `${other} · ${change}`]];
        });
        fill(near, options(choices));
      }
      shown = arithmetic;
      control.show(state, visit);
    },
  };
}
