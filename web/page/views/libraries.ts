import type { Library, Scheme } from "../../module/lab";
import { formats } from "../../module/types/lists";
import { type App, linkTo, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { arithmeticOf, folded, libraryNamed } from "../libraries";
import { labelled } from "../parts/controls";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { type State, userScheme } from "../state";
import { list } from "../text";

/** The schemes whose own name, or a library's, holds the text. A scheme of just that name comes first. */
function matching(schemes: Scheme[], search: string): Scheme[] {
  const wanted = folded(search);
  const names = ({ name, libraries }: Scheme) => [
    name,
    ...(libraries ?? []).flatMap((l) => [l.name, ...(l.aliases ?? [])]),
  ];
  const isNamed = (scheme: Scheme) => Number(folded(scheme.name) === wanted);
  return schemes
    .filter((scheme) => names(scheme).some((name) => folded(name).includes(wanted)))
    .sort((a, b) => isNamed(b) - isNamed(a));
}

/** The settings under which the lab computes what a library does. */
function settingsOf(app: App, library: Library): Pick<State, "detail" | "format" | "arithmetic"> {
  const { format: now } = app.store.state;
  const format = library.formats.includes(now) ? now : (library.formats[0] ?? now);
  const [name = library.scheme] = library.aliases ?? [];
  return { detail: name, format, arithmetic: arithmeticOf(library, format) };
}

function mapLink(app: App, settings: Pick<State, "detail"> & Partial<State>, label: string): HTMLElement {
  const { detail: name, ...rest } = settings;
  return linkTo(app.store, { view: "map", schemes: [...new Set([name, "exact"])], against: "", ...rest }, label);
}

function libraryItem(app: App, library: Library): HTMLElement {
  const { name, version, where, arithmetic, arithmeticF64, checked, note } = library;
  const evidence = checked === "running" ? "same bits as the running library" : "placed from its source";
  return h(
    "li",
    {},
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

function card(app: App, scheme: Scheme): HTMLElement {
  const { name, libraries } = scheme;
  const fact = (term: string, content: Child) => content && [h("dt", {}, term), h("dd", {}, content)];
  // A search that finds the scheme by a library's name, or a part of it, is about that library.
  const wanted = folded(app.store.state.search);
  const isSought = (library: Library) =>
    [library.name, ...(library.aliases ?? [])].some((n) => folded(n).includes(wanted));
  const named = libraryNamed(app, wanted);
  const sought = named?.scheme === name ? named : !folded(name).includes(wanted) && libraries?.find(isSought);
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
              libraries.map((library) => libraryItem(app, library)),
            )
          : undefined,
      ),
    ),
    h(
      "p",
      { class: "actions" },
      mapLink(app, settings, "Map it"),
      linkTo(app.store, { view: "inspect", ...settings }, "Trace it"),
      linkTo(app.store, { drawer: "editor", base: name, source: "" }, "Edit its Go"),
    ),
  );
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
      const found = matching(schemes, state.search);
      fill(
        cards,
        found.map((scheme) => card(app, scheme)),
      );
      answer.want(state.search, visit, async (options) => {
        // Half a name is no error while the list below has something to show for it.
        const note = await app.lab.call("lookup", { name: state.search }, options).then(
          (scheme) => scheme.note,
          () =>
            found.length === 0 &&
            `Nothing here is called “${state.search}”. The libraries are ${list([...libraries])}.`,
        );
        return h("p", { class: "note", role: "status", hidden: !note }, note);
      });
    },
  };
}
