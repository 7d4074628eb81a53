import type { Facts } from "./facts";

export type Cell = string | number | null | undefined;

const plainNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?%?$/i;
const groupedNumber = /^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$/;

function field(cell: Cell): string {
  const text = String(cell ?? "").trim();
  // A spreadsheet would run such a cell as a formula, quoted or not: -1+2i as much as =HYPERLINK(…).
  const inert = /^[=+\-@]/.test(text) && !plainNumber.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** RFC 4180, after the byte order mark without which Excel does not read UTF-8. */
export function toCSV(rows: Cell[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;
}

/**
 * Adds columns that say what each row is of, after the table's own and but for those that it has. They are columns, and
 * no preamble, so that files can be read without options and stacked.
 */
export function withFacts(
  rows: Cell[][],
  factsOf: (row: Cell[], place: number) => Facts,
  hasHeadings = true,
): Cell[][] {
  const width = Math.max(0, ...rows.map((row) => row.length));
  const [headings = [], ...body] = hasHeadings ? rows : [[], ...rows];
  const facts = body.map((row, i) => factsOf(row, hasHeadings ? i + 1 : i));
  const taken = headings.map((heading) => String(heading).toLowerCase());
  const names = [...new Set(facts.flatMap(Object.keys))].filter((name) => !taken.includes(name));
  if (names.length === 0) return rows;
  const padded = (row: Cell[]) => Array.from({ length: width }, (_, i) => row[i]);
  return [
    [...padded(headings), ...names],
    ...body.map((row, i) => [...padded(row), ...names.map((name) => facts[i]?.[name])]),
  ];
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(".byline, .candidate, [aria-hidden=true], [hidden]")) return "";
  if (node.role === "img") return node.ariaLabel ?? "";
  const before = node.matches("sup") ? "^" : node.matches("small, div") ? " " : "";
  return before + [...node.childNodes].map(textOf).join("");
}

/** A table's cells as they read, with numbers written as programs expect them. */
export function rowsOf(table: HTMLTableElement): Cell[][] {
  return [...table.rows].map((row) =>
    [...row.cells].flatMap((cell) => {
      const text = textOf(cell).trim().replace(/ +/g, " ").replaceAll("−", "-");
      return [groupedNumber.test(text) ? text.replaceAll(",", "") : text, ...Array<Cell>(cell.colSpan - 1).fill("")];
    }),
  );
}
