import type { Diagnostic } from "../../module/lab";
import { fill, h } from "../dom";

const mostNumberedLines = 2000;

/** A text box for Go, with line numbers, on which faults can be marked. */
export class CodeBox {
  readonly #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  readonly #text = h("textarea", {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "The scheme, in Go",
  });
  readonly element = h("div", { class: "code" }, this.#gutter, this.#text);
  #faultyLines = new Set<number | undefined>();

  constructor(on: { edit(text: string): void; run(): void }) {
    this.#text.addEventListener("input", () => {
      this.mark([]);
      on.edit(this.text);
    });
    this.#text.addEventListener("scroll", () => this.#gutter.scrollTo(0, this.#text.scrollTop));
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      on.run();
    });
  }

  get text(): string {
    return this.#text.value;
  }

  set text(text: string) {
    if (text === this.text) return;
    this.#text.value = text;
    this.mark([]);
  }

  mark(faults: Diagnostic[]): void {
    this.#faultyLines = new Set(faults.map((fault) => fault.line));
    const length = Math.min(this.text.split("\n").length, mostNumberedLines);
    const number = (line: number) => h("div", { class: this.#faultyLines.has(line) && "faulty" }, String(line));
    fill(
      this.#gutter,
      Array.from({ length }, (_, i) => number(i + 1)),
    );
    this.#gutter.scrollTo(0, this.#text.scrollTop);
  }

  /** Selects a line, counted from 1. */
  select(line: number): void {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.#text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#text.focus();
    this.#text.scrollTo(0, (this.#text.scrollHeight * (line - 1)) / lines.length - this.#text.clientHeight / 2);
  }
}
