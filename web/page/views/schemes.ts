import type { Library, Scheme } from "../../module/lab";
import { type App, linkTo, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { labelled } from "../parts/controls";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { formats, userScheme } from "../state";
import { list } from "../text";

const folded = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");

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

function libraryItem({ name, version, where, arithmetic, checked, note }: Library): HTMLElement {
  const evidence = checked === "running" ? "same bits as the running library" : "placed from its source";
  return h(
    "li",
    {},
    h("b", {}, name),
    ` ${version}`,
    where && ` (${where})`,
    arithmetic && `, under ${arithmetic}`,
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
      fact("Shipped by", libraries?.length ? h("ul", {}, libraries.map(libraryItem)) : undefined),
    ),
    h(
      "p",
      { class: "actions" },
      linkTo(app.store, { view: "maps", schemes: [...new Set([name, "exact"])], against: "" }, "Map it"),
      linkTo(app.store, { view: "inspector", detail: name }, "Trace it"),
      linkTo(app.store, { view: "editor", base: name, source: "" }, "Edit its Go"),
    ),
  );
}

export function schemesView(app: App): Part {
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
  const lead = `${libraries.size} libraries and compilers, placed among ${schemes.length} ways to divide. A scheme that bears a library’s name gives that library’s bits, at the version stated.`;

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
