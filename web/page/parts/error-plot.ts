import type { UlpsPart, UlpsReport } from "../../module/lab";
import { fill, h, numberCell, power, shareOf } from "../dom";
import { roundoffs } from "../text";
import { asTable } from "./as-table";

/** The greatest error in each bin of the argument. The caption tells of the bin under the pointer. */
export function errorPlot(report: UlpsReport, part: UlpsPart): HTMLElement {
  const hint = "Each bar is the worst case in its stretch of the argument. Point at one to read it.";
  const caption = h("p", { class: "caption" }, hint);
  const bars = part.points.map((point) => {
    const { left = 0, right = 0 } = report.bins[point.bin] ?? {};
    const call = h("code", {}, `${report.function}(${point.arguments.join(", ")})`);
    const words = ` gave ${point.got}, ${roundoffs(point.error)} ${part.unit}s off. Correctly rounded, it is ${point.want}.`;
    return h("i", {
      style: `left: ${shareOf(left)}; width: ${shareOf(right - left)}; --height: ${shareOf(point.height)}`,
      onpointerenter: () => fill(caption, call, words),
    });
  });
  const ticks = (side: "left" | "bottom", axis: UlpsPart["y"]) =>
    axis.ticks?.map((tick) =>
      h(
        "small",
        { class: `from-${side}`, style: `${side}: ${shareOf(tick.at)}` },
        h("span", {}, power(tick.text, tick.power)),
      ),
    );
  const label = `${report.parts.length > 1 ? `${part.name}: ` : ""}${part.y.label} against ${report.x.label}`;
  const rows = part.points.map((point) => {
    const { low = "", high = "" } = report.bins[point.bin] ?? {};
    const digits = [low, high, point.arguments.join(", ")].map((text) => h("td", { class: "digits" }, text));
    return h("tr", {}, digits, numberCell(roundoffs(point.error)));
  });
  return h(
    "div",
    { class: "card error-plot" },
    h("h2", {}, label),
    h("div", { role: "img", "aria-label": label }, ticks("bottom", part.y), ticks("left", report.x), bars),
    caption,
    asTable(label, ["From", "To", "Worst input", "#Error"], rows),
  );
}
