import type { UlpsPart, UlpsReport } from "../../module/lab";
import { fill, h, numberCell } from "../dom";
import { roundoffs } from "../text";
import { asTable } from "./as-table";
import { bars, pageWide, plot } from "./plot";

/** The greatest error in each bin of the argument. The caption tells of the bin under the pointer. */
export function errorPlot(report: UlpsReport, part: UlpsPart): HTMLElement {
  const hint = "Each bar is the worst case in its stretch of the argument.";
  const caption = h("p", { class: "caption" }, `${hint} Point at one to read it.`);
  const columns = part.points.map((point) => {
    const { left = 0, right = 0 } = report.bins[point.bin] ?? {};
    const call = h("code", {}, `${report.function}(${point.arguments.join(", ")})`);
    const words = ` gave ${point.got}, ${roundoffs(point.error)} ${part.unit}s off. Correctly rounded, it is ${point.want}.`;
    return { left, right, height: point.height, onPoint: () => fill(caption, call, words) };
  });
  const label = `${report.parts.length > 1 ? `${part.name}: ` : ""}${part.y.label} against ${report.x.label}`;
  const rows = part.points.map((point) => {
    const { low = "", high = "" } = report.bins[point.bin] ?? {};
    const digits = [low, high, point.arguments.join(", ")].map((text) => h("td", { class: "digits" }, text));
    return h("tr", {}, digits, numberCell(roundoffs(point.error)));
  });
  return h(
    "div",
    { class: "card error-plot" },
    plot({
      title: label,
      caption: hint,
      x: report.x,
      y: part.y,
      series: [],
      marks: bars(columns),
      width: pageWide(),
      height: 240,
    }),
    caption,
    asTable(label, ["From", "To", "Worst input", "#Error"], rows),
  );
}
