import type { Axis, DrawnMap, Layout, SchemeUnder, Viewport } from "../../module/lab";
import { fill, h, power, problem, shareOf } from "../dom";
import { count, percent } from "../text";
import { type Gestures, listen } from "./gestures";
import { placement, type Spot } from "./viewport";

/** A scheme under an arithmetic, or a candidate with that scheme for its "/". */
interface Side extends SchemeUnder {
  candidate?: string | undefined;
}

/** What one map shows. */
export interface Topic extends Side {
  against?: Side;
  /** Its colours are the values, and not their errors. */
  values?: boolean;
  title: string;
  byline: string;
}

/** A pixel of a scene, counted from the top left. */
export interface Pixel {
  scene: Layout["scene"];
  x: number;
  y: number;
}

/** What a map has found: a share, and the words that follow it. */
export function finding(
  { against }: Topic,
  { flagged, judged }: Pick<DrawnMap, "flagged" | "judged">,
): [string, string] {
  return judged === 0 ? ["", "only special operands"] : [percent(flagged, judged), against ? " differ" : " fail"];
}

/** A map without a blemish would look like a map that was never drawn, so it says why it is empty. */
export function remark({ legend: [best] }: Pick<DrawnMap, "legend">): string {
  return best?.share === 1 ? `In all ${count(best.count)} pixels: ${best.meaning}` : "";
}

const keys = "Arrows move the cursor, + and − zoom, 0 shows all, and Enter inspects.";

/** One map: its title, its picture and its ticks. */
export class Panel {
  readonly element: HTMLElement;
  readonly frame: HTMLElement;
  /** The picture on show, which may be of an earlier viewport. */
  drawn: Omit<DrawnMap, "picture"> | undefined;
  /** Whether that picture is of the viewport on show, so that its figures are too. */
  isInPlace = false;
  readonly #canvas = h("canvas");
  readonly #cursor = h("i", { class: "cursor", hidden: true });
  readonly #message = h("div", { class: "message", tabindex: 0 });
  readonly #figure = h("span", { class: "figure" });
  readonly #xTicks = h("div", { class: "ticks x", "aria-hidden": "true" });
  readonly #yTicks = h("div", { class: "ticks y", "aria-hidden": "true" });

  constructor(
    readonly topic: Topic,
    gestures: (panel: Panel) => Gestures,
  ) {
    const label = `Map of ${topic.title}: ${topic.byline}. ${keys}`;
    this.frame = h(
      "div",
      { class: "frame", tabindex: 0, role: "application", "aria-label": label },
      this.#canvas,
      this.#cursor,
    );
    const caption = h(
      "figcaption",
      {},
      h("b", { title: topic.candidate }, topic.title),
      this.#figure,
      h("small", { title: topic.byline }, topic.byline),
    );
    this.element = h(
      "figure",
      { class: "panel", "data-scheme": topic.candidate ?? topic.scheme },
      caption,
      this.#yTicks,
      this.frame,
      this.#message,
      this.#xTicks,
    );
    listen(this.frame, gestures(this));
  }

  /** Takes the picture away, when it no longer shows what the controls say. */
  blank(remark: string): void {
    this.drawn = undefined;
    this.isInPlace = false;
    this.element.dataset.stage = "waiting";
    this.frame.dataset.remark = remark;
    fill(this.#figure);
    fill(this.#message);
  }

  paint({ picture, ...drawn }: DrawnMap, stage: "coarse" | "sharp"): void {
    this.#canvas.width = picture.width;
    this.#canvas.height = picture.height;
    this.#canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    this.drawn = drawn;
    this.element.dataset.stage = stage;
    this.frame.dataset.remark = remark(drawn);
    fill(this.#message);
    if (drawn.wheel) return;
    const [figure, words] = finding(this.topic, drawn);
    fill(this.#figure, h("b", {}, figure), words);
  }

  fail(failure: unknown): void {
    this.blank("");
    this.element.dataset.stage = "failed";
    fill(this.#message, problem(failure));
  }

  /** Moves the picture that there is to where it belongs, until the new one comes. */
  place(view: Viewport): void {
    if (!this.drawn) return;
    const { viewport } = this.drawn.scene;
    this.#canvas.style.transform = placement(viewport, view);
    this.isInPlace = (["left", "right", "bottom", "top"] as const).every((edge) => viewport[edge] === view[edge]);
    this.element.classList.toggle("moved", !this.isInPlace);
  }

  label(layout: Layout | undefined): void {
    const ticks = (axis: Axis | undefined, side: string) =>
      axis?.ticks?.map((tick) => h("span", { style: `${side}: ${shareOf(tick.at)}` }, power(tick.text, tick.power)));
    fill(this.#xTicks, ticks(layout?.x, "left"));
    fill(this.#yTicks, ticks(layout?.y, "bottom"));
  }

  point(at: Spot | undefined): void {
    this.#cursor.hidden = !at;
    if (at) this.#cursor.style.cssText = `left: ${shareOf(at.x)}; top: ${shareOf(at.y)}`;
  }

  /** The pixel that is seen at a spot of the frame. */
  pixelAt(at: Spot): Pixel | undefined {
    if (!this.drawn) return undefined;
    const { scene } = this.drawn;
    const frame = this.frame.getBoundingClientRect();
    const picture = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((frame.left + at.x * frame.width - picture.left) / picture.width) * scene.width);
    const y = Math.floor(((frame.top + at.y * frame.height - picture.top) / picture.height) * scene.height);
    return x >= 0 && y >= 0 && x < scene.width && y < scene.height ? { scene, x, y } : undefined;
  }
}
