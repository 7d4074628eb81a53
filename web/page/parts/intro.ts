import { type Child, h } from "../dom";

/** The top of a view: its title, and what it is for. */
export function intro(title: string, ...lead: Child[]): HTMLElement {
  return h("div", { class: "intro" }, h("h1", {}, title), h("p", { class: "lead" }, lead));
}

/** What stands in place of results when no scheme is chosen. */
export function noSchemes(): HTMLElement {
  return h("p", { class: "note" }, "Choose at least one scheme that runs in this format.");
}
