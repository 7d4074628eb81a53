import type { Anatomy, Dissection, DissectRequest, Real } from "../../module/lab";
import type { App, Part } from "../app";
import { type Child, fill, h, power } from "../dom";
import type { State } from "../state";
import { withMinus } from "../text";
import { eachOperand, type Operand, setting, textOf } from "./operands";

type Edit = (anatomy: Anatomy) => string;

const flipped = (index: number) => (anatomy: Anatomy) =>
  [...anatomy.binary].with(index, anatomy.binary[index] === "1" ? "0" : "1").join("");

function reading({ kind, significand = "", exponent, gap }: Anatomy): Child {
  if (kind === "nan") return "not a number";
  if (kind === "infinite") return "the exponent is all ones, and the fraction zero";
  const product = kind !== "zero" && [withMinus(significand), " × ", power("2", withMinus(String(exponent))), " · "];
  return [product, kind !== "normal" && `${kind} · `, `the last bit is worth ${gap}`];
}

/** One real value as a row of bits that can be flipped. Its buttons outlast a change of value, and keep the focus. */
class BitRow {
  readonly element: HTMLElement;
  readonly #fields: HTMLElement;
  readonly #text = h("output");
  /** Up to 767 digits. They stand below the bits, so that a flip does not move those from under the pointer. */
  readonly #exact = h("p", { class: "exact" });
  readonly #reading = h("small");
  readonly #down: HTMLElement;
  readonly #up: HTMLElement;
  #bits: HTMLElement[] = [];
  #shape = "";

  constructor(
    readonly name: string,
    readonly edit: (change: Edit) => void,
  ) {
    const step = (side: "below" | "above", text: string) => {
      const label = `Step ${name} to the value ${side}`;
      return h(
        "button",
        { class: "step", "aria-label": label, title: label, onclick: () => edit((now) => now[side]) },
        text,
      );
    };
    this.#down = step("below", "↓");
    this.#up = step("above", "↑");
    this.#fields = h("div", { class: "fields", role: "toolbar", "aria-label": `Bits of ${name}` });
    this.#fields.addEventListener("keydown", (event) => this.#onKey(event));
    this.element = h(
      "div",
      { class: "bit-row", "data-part": name },
      h("p", { class: "value" }, h("span", { class: "formula" }, `${name} =`), this.#text),
      h("div", { class: "buttons" }, this.#down, this.#up),
      this.#fields,
      this.#reading,
      this.#exact,
    );
  }

  show(anatomy: Anatomy, { text, hex }: Real, roundedFrom?: string): void {
    const { binary, exponentBits } = anatomy;
    const shape = `${binary.length} ${exponentBits}`;
    if (shape !== this.#shape) this.#layOut(exponentBits, binary.length - exponentBits - 1);
    this.#shape = shape;
    for (const [i, bit] of this.#bits.entries()) {
      bit.ariaPressed = String(binary[i] === "1");
      fill(bit, binary[i]);
    }
    this.#down.ariaDisabled = String(anatomy.below === binary);
    this.#up.ariaDisabled = String(anatomy.above === binary);
    fill(this.#text, text);
    fill(
      this.#exact,
      roundedFrom,
      h("small", {}, roundedFrom ? " was rounded to exactly " : "exactly "),
      anatomy.exact,
    );
    this.#exact.hidden = anatomy.exact === text && !roundedFrom;
    fill(this.#reading, reading(anatomy), anatomy.kind === "normal" && ` · ${hex}`);
  }

  #layOut(exponent: number, fraction: number): void {
    this.#bits = [];
    const field = ([title, length]: [string, number]) => {
      const buttons = Array.from({ length }, (_, i) => {
        const index = this.#bits.length + i;
        const onclick = () => {
          this.#focus(index);
          this.edit(flipped(index));
        };
        const label = length === 1 ? title : `${title} bit ${length - 1 - i}`;
        return h("button", { tabindex: index === 0 ? 0 : -1, "aria-label": label, onclick });
      });
      this.#bits.push(...buttons);
      return h(
        "div",
        { class: title },
        h("div", { class: "cells" }, buttons),
        h("span", { "aria-hidden": "true" }, title),
      );
    };
    this.element.style.setProperty("--width", String(1 + exponent + fraction));
    fill(this.#fields, Object.entries({ sign: 1, exponent, fraction }).map(field));
  }

  /** The row is one stop for Tab, however many bits it has. */
  #focus(index: number): void {
    if (!this.#bits[index]) return;
    for (const [i, bit] of this.#bits.entries()) bit.tabIndex = i === index ? 0 : -1;
    this.#bits[index].focus();
  }

  #onKey(event: KeyboardEvent): void {
    const at = this.#bits.findIndex((bit) => bit.tabIndex === 0);
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.#focus(at - 1),
      ArrowRight: () => this.#focus(at + 1),
      Home: () => this.#focus(0),
      End: () => this.#focus(this.#bits.length - 1),
      ArrowUp: () => this.edit((now) => now.above),
      ArrowDown: () => this.edit((now) => now.below),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    action();
  }
}

/** The bits of an operand's parts, which `names` names; with one name, of its real part alone. */
export function bitEditor(app: App, operand: Operand, names: string[], onShown?: (real: Anatomy) => void): Part {
  const { lab, store } = app;
  const variable = typeof operand === "string" ? undefined : operand;
  const keyOf = ({ format, value }: DissectRequest) => `${format} ${value}`;
  const requestOf = (state: State): DissectRequest => ({
    format: variable?.format ?? state.format,
    value: textOf(app, state, operand),
    real: variable?.kind === "real",
  });
  let key = "";
  let shown: Dissection | undefined;
  // Edits wait their turn, so that none is lost to a key that repeats faster than the lab answers.
  let queue = Promise.resolve();

  function present(dissection: Dissection | undefined): void {
    shown = dissection;
    element.hidden = !dissection;
    if (!dissection) return;
    rows[0]?.show(dissection.parts[0], dissection.value.re, dissection.roundedFrom[0]);
    rows[1]?.show(dissection.parts[1], dissection.value.im, dissection.roundedFrom[1]);
    onShown?.(dissection.parts[0]);
  }

  /** Text that is no number has no bits. What is wrong with it is for the view's results to say. */
  const dissect = (request: DissectRequest) => lab.call("dissect", request).catch(() => undefined);

  async function edit(index: number, change: Edit): Promise<void> {
    const request = requestOf(store.state);
    const before = key;
    const binary = shown?.parts.map((part, i) => (i === index ? change(part) : part.binary));
    const edited = binary && (await dissect({ ...request, binary }));
    if (!edited || key !== before) return;
    // The state cannot tell one NaN from another, so these bits must not be read back from it.
    key = keyOf({ ...request, value: edited.literal });
    present(edited);
    store.adjust(setting(store.state, operand, edited.literal));
  }

  const enqueue = (work: () => Promise<void>) => {
    queue = queue.then(work);
  };
  const rows = names.map((name, i) => new BitRow(name, (change) => enqueue(() => edit(i, change))));
  const element = h(
    "div",
    { class: "bits", hidden: true },
    rows.map((row) => row.element),
  );
  return {
    element,
    show(state) {
      const request = requestOf(state);
      if (key === keyOf(request)) return;
      key = keyOf(request);
      enqueue(async () => present(await dissect(request)));
    },
  };
}

/** The bits of each operand of the subject that is a float. */
export function operandBits(app: App): Part {
  return eachOperand(app, h("div", { class: "operands" }), (operand) => {
    if (typeof operand === "string") return bitEditor(app, operand, operand === "dividend" ? ["a", "b"] : ["c", "d"]);
    const { name, kind } = operand;
    return kind === "integer"
      ? undefined
      : bitEditor(app, operand, kind === "real" ? [name] : [`Re ${name}`, `Im ${name}`]);
  });
}
