import type { BenchReport, BenchRow, Quartiles } from "../../module/lab";
import { h, numberCell, table } from "../dom";
import { count, percent } from "../text";
import { speedPlot } from "./speed-plot";

const threeDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

const variants: Record<string, string> = {
  hardware: "the adapter’s own floats",
  ieee: "IEEE 754 in integer code, with the same bits on every device",
  soft: "IEEE 754 in integer code, with the same bits on every device",
  integer: "the correctly rounded quotient in integer code",
  tuned: "the same bits from the adapter’s floats and a rounding test",
  "Array.Set": "the path that the library’s arrays choose here, called as a program calls it",
  scalar: "one call for each quotient",
  slice: "one call for a whole slice",
};

function spread({ median, low, high }: Quartiles): HTMLElement {
  return h("small", {}, ` ±${Math.round((50 * (high - low)) / median)}%`);
}

function speedTable(label: string, rows: BenchRow[]): HTMLElement {
  const judged = rows.some((row) => row.accuracy);
  const compared = rows.some((row) => row.name !== row.baseline);
  const shared = judged ? rows[0]?.baseline : undefined;
  const line = ({ name, variant, place, rate, ratio, baseline, accuracy }: BenchRow) =>
    h(
      "tr",
      { "data-scheme": name, "data-variant": variant },
      h("th", { scope: "row" }, h("code", {}, name)),
      h("td", {}, [variant, place !== "device" && `in ${place}`].filter(Boolean).join(", ")),
      numberCell(h("b", {}, threeDigits.format(rate.median / 1e6)), spread(rate)),
      compared &&
        numberCell(
          name !== baseline && [
            `${threeDigits.format(ratio.median)}×`,
            spread(ratio),
            !shared && h("small", {}, ` ${baseline}`),
          ],
        ),
      judged && [
        numberCell(accuracy && percent(accuracy.exact, accuracy.samples)),
        numberCell(accuracy && percent(accuracy.failed, accuracy.samples)),
      ],
    );
  const headings = [label, "How", "#Millions a second", ...(compared ? [`#Beside ${shared ?? "its baseline"}`] : [])];
  return table(`${label} speeds`, judged ? [...headings, "#Correctly rounded", "#Failed"] : headings, rows.map(line));
}

/** A benchmark's plot and tables. */
export function speedReport({ rows, device, format, rounds }: BenchReport): HTMLElement {
  const divisions = rows.filter((row) => row.distribution);
  // On the CPU a function is its own baseline.
  const isOthersBaseline = ({ name }: BenchRow) => rows.some((row) => row.baseline === name && row.name !== name);
  const functions = rows.filter((row) => !row.distribution && !isOthersBaseline(row));
  const judged = divisions.find((row) => row.accuracy)?.accuracy;
  const used = Object.entries(variants).filter(([name]) => rows.some((row) => row.variant?.split(",")[0] === name));
  return h(
    "div",
    { class: "speed" },
    h(
      "p",
      { class: "caption" },
      h("b", {}, `${format} on ${device}`),
      ` · Medians of ${rounds} rounds, ± half the distance between the quartiles.`,
      judged && ` Accuracy is that of ${count(judged.samples)} quotients.`,
    ),
    judged && [speedPlot(divisions.filter((row) => row.place !== "cache")), speedTable("Scheme", divisions)],
    functions.length > 0 && speedTable("Function", functions),
    h(
      "p",
      { class: "key" },
      used.map(([name, meaning]) => h("span", {}, h("b", {}, name), `: ${meaning}.`)),
    ),
  );
}
