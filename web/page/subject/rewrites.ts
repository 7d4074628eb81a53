import type { Reading } from "../../module/lab";
import type { App } from "../app";
import { fill, h } from "../dom";
import { typeset } from "../mathml";
import { mostRewrites } from "../state";
import type { Typing } from "./typing";

export function formulaBox(label: string, typing: Typing, oninput: () => void): HTMLInputElement {
  return h("input", {
    type: "text",
    "aria-label": label,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    oninput,
    onchange: () => typing.finish(),
  });
}

/** A box for each rewrite of the subject, under its mathematics, and a button for one more. */
export class Rewrites {
  readonly #add = h("button", { onclick: () => this.#addRow().focus() }, "Add a rewrite");
  readonly element = h("div", { class: "rewrites" }, this.#add);
  #rows: { element: HTMLElement; box: HTMLInputElement; shown: HTMLElement }[] = [];

  constructor(
    readonly app: App,
    readonly typing: Typing,
  ) {}

  get #texts(): string[] {
    return this.#rows.map(({ box }) => box.value).filter(Boolean);
  }

  /** Leaves the boxes alone if they say this already, so that an empty one, and the caret, stay. */
  show(also: string[]): void {
    if (also.join("\n") === this.#texts.join("\n")) return;
    for (const { element } of this.#rows.splice(0)) element.remove();
    for (const text of also) this.#addRow().value = text;
    this.#add.hidden = this.#rows.length >= mostRewrites;
  }

  typeset({ candidates }: Reading): void {
    for (const { box, shown } of this.#rows) {
      fill(shown, typeset(candidates.find(({ name }) => name === box.value.trim())?.lines ?? []));
    }
  }

  #addRow(): HTMLInputElement {
    const box = formulaBox("Rewrite", this.typing, () =>
      this.typing.type({ also: this.#texts, detail: "", against: "" }),
    );
    box.placeholder = "the same value, another way";
    const remove = () => {
      this.#rows = this.#rows.filter((row) => row.box !== box);
      element.remove();
      this.#add.hidden = false;
      this.#add.focus();
      this.app.store.go({ also: this.#texts, detail: "", against: "" });
    };
    const shown = h("div", { class: "typeset" });
    const element = h(
      "div",
      { class: "rewrite" },
      shown,
      box,
      h("button", { "aria-label": "Remove this rewrite", onclick: remove }, "×"),
    );
    this.#rows.push({ element, box, shown });
    this.#add.before(element);
    this.#add.hidden = this.#rows.length >= mostRewrites;
    return box;
  }
}
