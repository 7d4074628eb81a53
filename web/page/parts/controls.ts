import { type App, compose, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import type { State } from "../state";

/** The fields of the state that hold text. */
type TextField = { [Field in keyof State]: State[Field] extends string ? Field : never }[keyof State];

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** A row of radio buttons for a field. A choice also makes the changes in `reset`. */
export function segmented<Field extends TextField>(
  { store }: App,
  field: Field,
  label: string,
  choices: Partial<Record<State[Field], string>>,
  reset: Partial<State> = {},
): Part {
  const buttons = Object.entries(choices).map(([value, text]) => {
    const input = h("input", {
      type: "radio",
      name: field,
      value,
      onchange: () => store.go({ ...reset, [field]: value }),
    });
    return { input, label: h("label", {}, input, h("span", {}, String(text))) };
  });
  return {
    element: h(
      "div",
      { class: "field", role: "radiogroup", "aria-label": label },
      h("span", {}, label),
      h(
        "div",
        { class: "segments" },
        buttons.map((button) => button.label),
      ),
    ),
    show(state) {
      for (const { input } of buttons) input.checked = input.value === state[field];
    },
  };
}

export function options(choices: [value: string, text: string][]): HTMLOptionElement[] {
  return choices.map(([value, text]) => h("option", { value }, text));
}

/** A drop-down list for a field. A value from a link that is not among the choices is added to them. */
export function dropDown(
  { store }: App,
  field: TextField | "samples",
  label: string,
  choices: Child,
  reset: Partial<State> = {},
): Part {
  const choose = () => store.go({ ...reset, [field]: field === "samples" ? Number(select.value) : select.value });
  const select = h("select", { onchange: choose }, choices);
  const fromLink = h("option");
  return {
    element: labelled(label, select),
    show(state) {
      const value = String(state[field]);
      fromLink.remove();
      select.value = value;
      if (select.selectedIndex >= 0) return;
      fromLink.value = value;
      fill(fromLink, value);
      select.append(fromLink);
      select.value = value;
    },
  };
}

/** A control whose value is not simply a field of the state. */
export interface Binding {
  read(state: State): string;
  write(value: string, state: State): Partial<State>;
}

/** Parts that depend on the subject. They are made again only when `keyOf` changes, so that they keep the focus. */
export function remade<Key>(
  keyOf: (state: State) => Key,
  make: (key: Key) => Part[],
  element = h("div", { class: "remade" }),
): Part {
  let shown: string | undefined;
  let parts: Part[] = [];
  return {
    element,
    show(state, visit) {
      const key = keyOf(state);
      if (JSON.stringify(key) !== shown) {
        shown = JSON.stringify(key);
        parts = make(key);
        fill(
          element,
          parts.map((part) => part.element),
        );
      }
      for (const part of parts) part.show(state, visit);
    },
  };
}

/** Binds a box. What is being typed survives changes of other fields. */
export function typed({ store }: App, label: string, box: HTMLInputElement | HTMLTextAreaElement, to: Binding): Part {
  for (const help of ["autocomplete", "autocapitalize"]) box.setAttribute(help, "off");
  box.spellcheck = false;
  box.addEventListener("change", () => store.go(to.write(box.value, store.state)));
  let shown: string | undefined;
  return {
    element: labelled(label, box),
    show(state) {
      if (to.read(state) !== shown) box.value = to.read(state);
      shown = to.read(state);
    },
  };
}

/** A box for a number as text, which only the lab reads. */
export function textBox(app: App, field: TextField, label: string, size: number): Part & { input: HTMLInputElement } {
  const input = h("input", { type: "text", size });
  return {
    input,
    ...typed(app, label, input, { read: (state) => state[field], write: (text) => ({ [field]: text }) }),
  };
}

/** Shows a part only in the states for which `applies`. */
export function only(applies: (state: State) => boolean, part: Part): Part {
  return compose(part.element, [part], (state) => {
    part.element.hidden = !applies(state);
  });
}

export function toolbar(...parts: Part[]): Part {
  return compose(
    h(
      "div",
      { class: "toolbar" },
      parts.map((part) => part.element),
    ),
    parts,
  );
}

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, (event) => {
    // A click on a sheet's plain text gives the focus to what is around the menu.
    const isElsewhere = (menu: Element) =>
      !event.composedPath().includes(menu) && !(type === "focusin" && (event.target as Node).contains(menu));
    for (const open of document.querySelectorAll("details.menu[open]"))
      open.toggleAttribute("open", !isElsewhere(open));
  });
}

/** A button that opens a panel, which closes on Escape, or when a click or the focus goes elsewhere. */
export function menu(label: Child, ...content: Child[]): HTMLDetailsElement {
  const summary = h("summary", {}, label);
  const details = h("details", { class: "menu" }, summary, h("div", { class: "sheet" }, content));
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    details.open = false;
    summary.focus();
  });
  return details;
}
