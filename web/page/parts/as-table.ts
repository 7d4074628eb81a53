import { type Child, h, table } from "../dom";

/** A chart's figures, folded away under it. */
export function asTable(label: string, headings: string[], rows: Child): HTMLElement {
  return h("details", { class: "figures" }, h("summary", {}, "As a table"), table(label, headings, rows));
}
