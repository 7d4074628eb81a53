import { type App, canRun, type Part } from "../app";
import { fill, h } from "../dom";
import { arithmeticFor, arithmeticOf, libraryNamed, titleOf } from "../libraries";
import { initial, type State } from "../state";
import { menu } from "./controls";

/** What a library's name stands for; or who ships a scheme or, if nobody does, what it is. */
export function byline(app: App, name: string): string {
  const { state } = app.store;
  const named = libraryNamed(app, name);
  if (named) return `${titleOf(named)}, under ${arithmeticFor(app, name, state)}`;
  const scheme = app.catalogue.schemes.find((known) => known.name === name);
  const elsewhere = app.catalogue.schemes.flatMap((other) => (other === scheme ? [] : (other.libraries ?? [])));
  const plain: string[] = [];
  const qualified: string[] = [];
  for (const library of scheme?.libraries ?? []) {
    // A library with several schemes is named with the version and the option that ship this one.
    const title = elsewhere.some((other) => other.name === library.name) ? titleOf(library) : library.name;
    const own = arithmeticOf(library, state.format);
    const label = own === "ieee" ? title : `${title} (under ${own})`;
    (label === library.name ? plain : qualified).push(label);
  }
  const shippers = [...new Set([...plain, ...qualified])].join(", ");
  if (!shippers) return scheme?.summary.replace(/\.$/, "") ?? "";
  const areTheirBits = scheme?.libraries?.some((library) => library.formats.includes(state.format));
  return areTheirBits ? shippers : `The formula of ${shippers}`;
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

  function row(name: string): HTMLElement {
    const toggle = () => {
      const others = store.state.schemes.filter((chosen) => chosen !== name);
      store.go({ schemes: box.checked ? [...others, name] : others });
    };
    const box = h("input", { type: "checkbox", value: name, "aria-label": name, onchange: toggle });
    return h("label", {}, box, h("b", {}, name), h("small", {}, byline(app, name)));
  }

  let listed = "";
  return {
    element: h("div", { class: "field" }, h("span", {}, "Schemes"), menu(label, shortcuts, rows)),
    show(shown) {
      const state = { ...shown, format: formatOf(shown) };
      const libraries = state.schemes.filter((name) => libraryNamed(app, name));
      const names = [...libraries, ...app.catalogue.schemes.map((scheme) => scheme.name)];
      const listing = names.map((name) => name + byline(app, name)).join();
      if (listed !== listing) fill(rows, names.map(row));
      listed = listing;
      fill(label, `${state.schemes.filter((name) => canRun(app, name, state)).length} of ${names.length}`);
      for (const box of rows.querySelectorAll("input")) {
        box.checked = state.schemes.includes(box.value);
        box.disabled = !canRun(app, box.value, state);
      }
    },
  };
}
