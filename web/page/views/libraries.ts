import type { CallOptions, Library, Scheme } from "../../module/lab";
import { formats } from "../../module/types/lists";
import { type App, linkTo, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { arithmeticOf, folded, titleOf } from "../libraries";
import { type Found, searchLibraries } from "../library-search";
import { labelled } from "../parts/controls";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { type State, userScheme } from "../state";
import { choosing } from "../subject/choice";
import { abridged, list } from "../text";

/** The settings under which the lab computes what a library does. */
function settingsOf(app: App, library: Library): Pick<State, "detail" | "format" | "arithmetic"> {
  const { format: now } = app.store.state;
  const format = library.formats.includes(now) ? now : (library.formats[0] ?? now);
  const [name = library.scheme] = library.aliases ?? [];
  return { detail: name, format, arithmetic: arithmeticOf(library, format) };
}

/** The view is about division, whatever formula the state holds for the others. */
function ofDivision({ store: { state } }: App): Partial<State> {
  return state.subject ? choosing(state, "") : { against: "" };
}

function mapLink(app: App, settings: Pick<State, "detail"> & Partial<State>, label: string): HTMLElement {
  const { detail: name, ...rest } = settings;
  return linkTo(app.store, { ...ofDivision(app), view: "map", schemes: [...new Set([name, "exact"])], ...rest }, label);
}

function editing(base: string): Partial<State> {
  return { view: "map", schemes: [base], drawer: "editor", base, source: "", entry: "" };
}

function libraryItem(app: App, library: Library, isSought: boolean): HTMLElement {
  const { name, version, where, arithmetic, arithmeticF64, checked, note } = library;
  const evidence = checked === "running" ? "same bits as the running library" : "placed from its source";
  return h(
    "li",
    { class: isSought && "sought" },
    h("b", {}, mapLink(app, settingsOf(app, library), name)),
    ` ${version}`,
    where && ` (${where})`,
    arithmetic && `, under ${arithmetic}`,
    arithmeticF64 && `, and in f64 under ${arithmeticF64}`,
    h("small", {}, ` · ${evidence}`),
    note && h("small", { class: "remark" }, note),
  );
}

function cost({ costs }: Scheme): string | undefined {
  return costs.f64 && costs.f64 !== costs.f32 ? `${costs.f32}; in f64, ${costs.f64}` : costs.f32;
}

function card(app: App, scheme: Scheme, found: Found): HTMLElement {
  const { name, libraries } = scheme;
  const fact = (term: string, content: Child) => content && [h("dt", {}, term), h("dd", {}, content)];
  // A search that finds the scheme by a library's name, or a part of it, is about that library.
  const isOwnName = folded(name).startsWith(folded(app.store.state.search));
  const sought = !isOwnName && found.libraries.find((library) => library.scheme === name);
  const settings = sought ? settingsOf(app, sought) : { detail: name };
  const missing = formats.filter((format) => !scheme.formats.includes(format));
  return h(
    "article",
    { class: "card scheme", "data-scheme": name },
    h("h2", {}, h("code", {}, name)),
    h("p", {}, scheme.summary),
    h(
      "p",
      { class: "recipe" },
      scheme.formula.split(/(?<=[;.:]) /).map((clause) => h("span", {}, `${clause} `)),
    ),
    h(
      "dl",
      {},
      fact("Promise", scheme.promise),
      fact("Cost", cost(scheme)),
      fact("Source", scheme.source),
      fact("Not in", list(missing)),
      fact(
        "Shipped by",
        libraries?.length
          ? h(
              "ul",
              {},
              libraries.map((library) => libraryItem(app, library, found.libraries.includes(library))),
            )
          : undefined,
      ),
    ),
    h(
      "p",
      { class: "actions" },
      mapLink(app, settings, "Map it"),
      linkTo(app.store, { ...ofDivision(app), view: "inspect", ...settings }, "Trace it"),
      linkTo(app.store, { ...ofDivision(app), ...editing(name) }, "Edit its Go"),
    ),
  );
}

/** Says what a whole name was taken to mean. */
async function noteOn(app: App, search: string, found: Found, options: CallOptions): Promise<string | undefined> {
  const { libraries, unknownVersion } = found;
  const [first] = libraries;
  if (!first) return undefined;
  if (unknownVersion)
    return `Version ${unknownVersion} was not checked. ${list(libraries.map(titleOf))} ${libraries.length > 1 ? "were" : "was"}.`;
  if (first.serves?.some((name) => folded(name) === folded(search))) {
    return `${search.trim()} leaves division to the compiler’s runtime library: ${list(libraries.map(titleOf))} are here. Options such as -ffast-math change it; search for gcc to see those.`;
  }
  return (await app.lab.call("lookup", { name: first.aliases?.[0] ?? first.scheme }, options)).note;
}

export function librariesView(app: App): Part {
  const { store } = app;
  const schemes = app.catalogue.schemes.filter((scheme) => scheme.name !== userScheme);
  const search = h("input", {
    type: "search",
    size: 36,
    placeholder: "NumPy, PyTorch, gcc, Rust…",
    spellcheck: "false",
    oninput: () => store.adjust({ search: search.value }),
  });
  const answer = new Task();
  const cards = h("div", { class: "catalogue" });
  const libraries = new Set(schemes.flatMap((scheme) => scheme.libraries?.map((library) => library.name) ?? []));
  const lead = `${libraries.size} libraries and compilers, placed among ${schemes.length} ways to divide. Click a library to map its own bits, at the version stated.`;

  return {
    element: h(
      "div",
      {},
      intro("What does my library do?", lead),
      h("div", { class: "toolbar" }, labelled("Library or scheme", search)),
      answer.element,
      cards,
    ),
    show(state, visit) {
      if (search.value !== state.search) search.value = state.search;
      const found = searchLibraries(schemes, state.search);
      fill(
        cards,
        found.schemes.map((scheme) => card(app, scheme, found)),
      );
      answer.want(state.search, visit, async (options) => {
        const notes = [
          found.schemes.length === 0 &&
            `Nothing here is called “${abridged(state.search)}”. The libraries are ${list([...libraries])}.`,
          found.isWhole && (await noteOn(app, state.search, found, options)),
        ].filter(Boolean);
        return h("p", { class: "note", role: "status", hidden: notes.length === 0 }, notes);
      });
    },
  };
}
