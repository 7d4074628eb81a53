import type { Layout, LegendEntry, Viewport } from "../../module/lab";
import { type App, type Part, requestKey } from "../app";
import { fill, h, problem } from "../dom";
import { colourOf, swatch } from "../parts/classes";
import type { State } from "../state";
import { Activity } from "./activity";
import { type Gestures, zoomStep } from "./gestures";
import { Panel, type Subject } from "./panel";
import { mapResults } from "./results";
import { Sharpener } from "./sharpener";
import { quotients, type Source } from "./source";
import { centre, isUsable, moved, type Spot, within } from "./viewport";

const largestSlowSide = 384;

/**
 * Maps side by side, with shared axes, pan and zoom. It fires "blank" when their subject changes, "drawn" for each
 * picture, and "sharp" whenever it is shown with nothing left to draw.
 */
export class MapGrid extends EventTarget implements Part {
  readonly element: HTMLElement;
  panels: Panel[] = [];
  layout: Layout | undefined;
  visit: AbortSignal | undefined;
  readonly #panels = h("div", { class: "panels" });
  readonly #xLabel = h("p", { class: "axis x" });
  readonly #yLabel = h("p", { class: "axis y" });
  readonly #legend = h("dl", { class: "legend", "aria-label": "Legend" });
  readonly #caption = h("p", { class: "caption" });
  readonly #readout = h("p", { class: "readout" });
  readonly #problem = h("div");
  readonly #results = h("div", { class: "map-results" });
  readonly #activity = new Activity({ stop: () => this.#stop(), resume: () => this.#resume() });
  readonly #sharpener = new Sharpener();
  #source: Source;
  /** Lasts while only the viewport changes. */
  #subjectLife = new AbortController();
  #pointing = new AbortController();
  #shown = { subjects: "", content: "", picture: "" };

  constructor(
    readonly app: App,
    readonly subjectsOf: (state: State) => Subject[],
    readonly sourceOf: (app: App, state: State) => Source = quotients,
  ) {
    super();
    this.#source = sourceOf(app, app.store.state);
    const button = (label: string, text: string, onclick: () => void) =>
      h("button", { "aria-label": label, onclick }, text);
    const zoom = h(
      "div",
      { class: "buttons" },
      this.#activity.element,
      button("Zoom out", "−", () => this.#move(centre, centre, 1 / zoomStep)),
      button("Zoom in", "+", () => this.#move(centre, centre, zoomStep)),
      button("Show all", "Show all", () => this.#home()),
    );
    const plot = h("div", { class: "plot" }, this.#yLabel, this.#panels, this.#xLabel);
    this.element = h(
      "div",
      { class: "maps" },
      this.#problem,
      plot,
      this.#legend,
      h("div", { class: "under" }, h("div", {}, this.#caption, this.#readout), zoom),
      this.#results,
    );
    new ResizeObserver(() => this.visit?.aborted === false && this.show(app.store.state, this.visit)).observe(
      this.#panels,
    );
  }

  get #isSharp(): boolean {
    return this.element.ariaBusy === "false";
  }

  get #viewport(): Viewport | null {
    return this.app.store.state[this.#source.field];
  }

  show(state: State, visit: AbortSignal): void {
    if (visit !== this.visit) visit.addEventListener("abort", () => this.#leave());
    this.visit = visit;
    const subjects = this.subjectsOf(state);
    this.#source = this.sourceOf(this.app, state);
    if (this.#changed("subjects", subjects)) {
      this.panels = subjects.map((subject) => new Panel(subject, (panel) => this.#gestures(panel)));
      this.element.style.setProperty("--count", String(subjects.length));
      fill(
        this.#panels,
        this.panels.map((panel) => panel.element),
      );
    }
    const content = requestKey(this.app, [subjects, this.#source.key, this.app.dark]);
    if (this.#changed("content", content)) {
      this.#renew();
      this.layout = undefined;
      this.#point(undefined);
      for (const panel of this.panels) panel.blank("Computing…");
      this.dispatchEvent(new Event("blank"));
    }
    this.element.classList.toggle("zoomed", this.#viewport !== null || !this.#source.bounded);
    this.#place();
    const side = this.#side();
    if (this.#changed("picture", [content, this.#viewport, side])) this.#draw(this.#source, side);
    else if (this.#isSharp) this.dispatchEvent(new Event("sharp"));
  }

  #changed(what: "subjects" | "content" | "picture", value: unknown): boolean {
    const before = this.#shown[what];
    this.#shown[what] = JSON.stringify(value);
    return before !== this.#shown[what];
  }

  #renew(): void {
    this.#subjectLife.abort();
    this.#subjectLife = new AbortController();
  }

  #leave(): void {
    this.#renew();
    this.#point(undefined);
    if (!this.#isSharp) this.#shown.picture = "";
  }

  #stop(): void {
    this.#renew();
    this.element.ariaBusy = null;
    for (const panel of this.panels) if (!panel.drawn) panel.blank("Stopped");
    fill(this.#results);
  }

  #resume(): void {
    for (const panel of this.panels) if (!panel.drawn) panel.blank("Computing…");
    this.#draw(this.#source, this.#side());
  }

  #finish(): void {
    const wasOpen = this.#results.querySelector("[open]") !== null;
    fill(this.#results, mapResults(this.app, this.#source, this.panels));
    this.#results.querySelector("details")?.toggleAttribute("open", wasOpen);
    this.#activity.finish();
    this.element.ariaBusy = "false";
  }

  #side(): number {
    const width = this.panels[0]?.frame.clientWidth ?? 0;
    const fast = this.app.device.adapter?.software === false;
    const side = fast ? Math.min(width * devicePixelRatio, this.#source.largestSide) : Math.min(width, largestSlowSide);
    // An odd number would centre a row of pixels on the real axis, where cuts and poles lie.
    return 2 * Math.max(1, Math.round(side / 2));
  }

  async #draw(source: Source, side: number): Promise<void> {
    const { signal } = this.#subjectLife;
    const { picture } = this.#shown;
    this.element.ariaBusy = "true";
    this.#activity.start();
    try {
      this.layout = await source.layout(
        { viewport: this.#viewport ?? undefined, width: side, height: side },
        { signal },
      );
    } catch (failure) {
      if (signal.aborted) return;
      fill(this.#problem, problem(failure));
      for (const panel of this.panels) panel.blank("");
      this.#finish();
      return;
    }
    fill(this.#problem);
    fill(this.#caption, this.layout.caption);
    fill(this.#xLabel, this.layout.x.label);
    fill(this.#yLabel, this.layout.y.label);
    for (const panel of this.panels) panel.label(this.layout);
    this.#sharpener.draw({
      source,
      scene: this.layout.scene,
      side,
      signal,
      panels: this.panels,
      onPanel: (panel) => {
        this.#place();
        if (panel.drawn && !panel.drawn.wheel) this.#showLegend(panel.drawn.legend);
        this.dispatchEvent(new Event("drawn"));
      },
      onProgress: (share) => this.#activity.advance(share),
      onSharp: () => {
        if (picture !== this.#shown.picture) return;
        this.#finish();
        this.dispatchEvent(new Event("sharp"));
      },
    });
  }

  #place(): void {
    const view = this.#viewport ?? this.layout?.home;
    if (view) for (const panel of this.panels) panel.place(view);
  }

  #showLegend(legend: LegendEntry[]): void {
    const entry = (e: LegendEntry) => h("div", {}, h("dt", {}, swatch(colourOf(e)), e.name), h("dd", {}, e.meaning));
    fill(this.#legend, legend.map(entry));
  }

  #gestures(panel: Panel): Gestures {
    return {
      move: (from, to, zoom) => this.#move(from, to, zoom),
      home: () => this.#home(),
      isHome: () => this.#viewport === null,
      point: (at) => this.#point(at, panel),
      pick: (at) => {
        const pixel = panel.pixelAt(at);
        if (pixel) this.#source.pick(pixel, panel.subject);
      },
    };
  }

  #home(): void {
    this.app.store.go({ [this.#source.field]: null });
  }

  #move(from: Spot, to: Spot, zoom: number): void {
    const { store } = this.app;
    if (!this.layout) return;
    const view = moved(this.#viewport ?? this.layout.home, from, to, zoom);
    if (!isUsable(view)) return;
    const change = { [this.#source.field]: this.#source.bounded ? within(view, this.layout.home) : view };
    // Leaving the whole view is a step that Back undoes; moving about after that is not.
    if (this.#viewport) store.adjust(change);
    else store.go(change);
  }

  async #point(at: Spot | undefined, panel?: Panel): Promise<void> {
    for (const each of this.panels) each.point(at);
    this.#pointing.abort();
    this.#pointing = new AbortController();
    const { signal } = this.#pointing;
    const pixel = at && panel?.pixelAt(at);
    if (!pixel) return fill(this.#readout, `${this.#source.hint} Drag to pan; scroll or pinch to zoom.`);
    try {
      fill(this.#readout, h("code", {}, await this.#source.describe(pixel, { signal })));
    } catch (failure) {
      if (!signal.aborted) throw failure;
    }
  }
}
