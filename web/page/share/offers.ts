import type { CallOptions } from "../../module/lab";
import { chartPNG, chartSVG } from "./chart";
import { type Cell, rowsOf, toCSV, withFacts } from "./csv";
import { about, factsOf } from "./facts";

/** A file that the Share menu can save. */
export interface Offer {
  label: string;
  /** The file's name, with its extension. */
  file: string;
  make(options: Required<Omit<CallOptions, "attachment">>): Blob | Promise<Blob>;
}

const offered = new WeakMap<Element, Offer[]>();

/** Puts a file in the Share menu for as long as `element` is on show. */
export function offer<Shown extends Element>(element: Shown, file: Offer): Shown {
  offered.set(element, [...(offered.get(element) ?? []), file]);
  element.setAttribute("data-offers", "");
  return element;
}

/** Results as the command line's --json prints them: each on a line of its own. */
export function jsonOffer(name: string, results: () => unknown[]): Offer {
  const lines = () => results().map((result) => `${JSON.stringify(result)}\n`);
  return { label: titled(name), file: `${name}.json`, make: () => new Blob(lines(), { type: "application/json" }) };
}

/** Offers the results that `element` shows, as JSON. Its tables and figures are saved with what these say they are of. */
export function withJSON<Shown extends Element>(element: Shown, name: string, ...results: unknown[]): Shown {
  return offer(
    about(element, ...results),
    jsonOffer(name, () => results),
  );
}

/** Has the table in `element` saved as these rows, where its cells are rounded or drawn. */
export function withRows(element: HTMLElement, rows: () => Cell[][]): HTMLElement {
  for (const table of element.querySelectorAll("table")) offer(table, csvOffer(table, rows));
  return element;
}

/** A label can be a long formula. */
function fileName(label: string): string {
  return (
    label
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 60) ?? "figure"
  );
}

/** A table as these rows, which start with their names, or else as it reads. */
function csvOffer(table: HTMLTableElement, rows?: () => Cell[][]): Offer {
  const label = table.closest("[aria-label]")?.ariaLabel ?? "Table";
  const facts = ([name]: Cell[], place: number) =>
    rows ? factsOf(table, String(name)) : factsOf(table.rows[place] ?? table);
  const text = () => toCSV(withFacts(rows?.() ?? rowsOf(table), facts, table.tHead !== null));
  return { label, file: `${fileName(label)}.csv`, make: () => new Blob([text()], { type: "text/csv" }) };
}

function chartOffers(figure: HTMLElement): Offer[] {
  const label = figure.dataset.figure ?? "";
  return [
    { label, file: `${fileName(label)}.png`, make: () => chartPNG(figure) },
    { label, file: `${fileName(label)}.svg`, make: () => chartSVG(figure) },
  ];
}

function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** All that can be saved from a part of the page: what was offered, every plot, and every other table as it reads. */
export function offersIn(root: Element): Offer[] {
  const plots = "figure[data-figure]:has(svg)";
  return [...root.querySelectorAll<HTMLElement>(`[data-offers], table, ${plots}`)]
    .filter((element) => !element.closest("[hidden], [aria-busy=true]"))
    .flatMap((element) => [
      ...(element.matches(plots) ? chartOffers(element) : []),
      ...(offered.get(element) ?? (element instanceof HTMLTableElement ? [csvOffer(element)] : [])),
    ]);
}
