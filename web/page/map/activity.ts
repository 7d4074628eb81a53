import { fill, h } from "../dom";

/** Shows how far a grid's pictures have got, with a button that stops them and then lets them go on. */
export class Activity {
  readonly #bar = h("progress", { "aria-label": "Drawing" });
  readonly #button = h("button");
  readonly element = h("span", { class: "activity", hidden: true }, this.#bar, this.#button);

  constructor(on: { stop(): void; resume(): void }) {
    this.#button.addEventListener("click", () => {
      if (this.#bar.hidden) return on.resume();
      on.stop();
      this.#bar.hidden = true;
      fill(this.#button, "Go on drawing");
    });
  }

  start(): void {
    this.element.hidden = false;
    this.#bar.hidden = false;
    this.#bar.value = 0;
    fill(this.#button, "Stop");
  }

  advance(share: number): void {
    this.#bar.value = share;
  }

  finish(): void {
    this.element.hidden = true;
  }
}
