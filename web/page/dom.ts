import { abridged, sentence } from "./text";

export type Child = Node | string | false | null | undefined | readonly Child[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
type Value = string | number | boolean | undefined;
export type Attributes = Listeners | Record<string, Value | ((event: never) => void)>;

function nodes(children: readonly Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (typeof child === "string" || child instanceof Node) return [child];
    return child ? nodes(child) : [];
  });
}

/** Makes an HTML element. Strings become text nodes, so nothing that a user wrote is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === undefined || value === false) continue;
    // The content security policy forbids the attribute, and allows the property.
    else if (name === "style") element.style.cssText = String(value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

/** Writes `base` with a superscript. */
export function power(base: string, exponent?: string): Child {
  return [base, exponent && h("sup", {}, exponent)];
}

/** A length that is a share of its container's. */
export function shareOf(share: number): string {
  return `${share * 100}%`;
}

/** Tells the user what went wrong, with a capital and a full stop. */
export function problem(failure: unknown): HTMLElement {
  const message = failure instanceof Error ? failure.message : String(failure);
  return h("p", { class: "problem", role: "alert" }, sentence(abridged(message)));
}

/** A table that scrolls sideways by itself on a narrow screen. A heading that starts with # is of a column of numbers. */
export function table(label: string, headings: string[], rows: Child): HTMLElement {
  const heading = (text: string) =>
    h("th", { scope: "col", class: text.startsWith("#") && "number" }, text.replace(/^#/, ""));
  return h(
    "div",
    { class: "scroller", role: "region", "aria-label": label, tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, headings.map(heading))), h("tbody", {}, rows)),
  );
}

export function numberCell(...children: Child[]): HTMLElement {
  return h("td", { class: "number" }, children);
}
