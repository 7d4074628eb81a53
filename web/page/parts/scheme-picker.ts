import type { Scheme } from "../../module/lab";
import { type App, canRun, chosenSchemes, type Part } from "../app";
import { fill, h } from "../dom";
import { initial, type State } from "../state";
import { menu } from "./controls";

/** Who ships a scheme or, if nobody does, what it is. */
export function byline(app: App, name: string): string {
  const scheme = app.catalogue.schemes.find((known) => known.name === name);
  const elsewhere = app.catalogue.schemes.flatMap((other) => (other === scheme ? [] : (other.libraries ?? [])));
  const plain: string[] = [];
  const qualified: string[] = [];
  for (const { name, version, where, arithmetic } of scheme?.libraries ?? []) {
    // A library with several schemes is named with the version and the option that ship this one.
    if (elsewhere.some((other) => other.name === name))
      qualified.push(`${name} ${version}${where ? ` (${where})` : ""}`);
    else if (arithmetic) qualified.push(`${name} (under ${arithmetic})`);
    else plain.push(name);
  }
  return [...new Set([...plain, ...qualified])].join(", ") || (scheme?.summary.replace(/\.$/, "") ?? "");
}

/** Chooses the schemes that maps and rankings show. */
export function schemePicker(app: App, formatOf: (state: State) => State["format"] = (state) => state.format): Part {
  const { store } = app;
  const label = h("span");
  const rows = h("div", { class: "choices" });
  const shortcut = (text: string, schemes: () => string[]) =>
    h("button", { onclick: () => store.go({ schemes: schemes() }) }, text);
  const shortcuts = h(
    "div",
    { class: "buttons" },
    shortcut("All", () => app.catalogue.schemes.map((scheme) => scheme.name)),
    shortcut("None", () => []),
    shortcut("Default", () => initial.schemes),
  );

  function row({ name }: Scheme): HTMLElement {
    const toggle = () => {
      const others = store.state.schemes.filter((chosen) => chosen !== name);
      store.go({ schemes: box.checked ? [...others, name] : others });
    };
    const box = h("input", { type: "checkbox", value: name, "aria-label": name, onchange: toggle });
    return h("label", {}, box, h("b", {}, name), h("small", {}, byline(app, name)));
  }

  let listed: Scheme[] | undefined;
  return {
    element: h("div", { class: "field" }, h("span", {}, "Schemes"), menu(label, shortcuts, rows)),
    show(shown) {
      const state = { ...shown, format: formatOf(shown) };
      if (listed !== app.catalogue.schemes) fill(rows, app.catalogue.schemes.map(row));
      listed = app.catalogue.schemes;
      fill(label, `${chosenSchemes(app, state).length} of ${listed.length}`);
      for (const box of rows.querySelectorAll("input")) {
        box.checked = state.schemes.includes(box.value);
        box.disabled = !canRun(app, box.value, state);
      }
    },
  };
}
