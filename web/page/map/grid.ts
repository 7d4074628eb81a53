import type { Layout, LegendEntry, Viewport } from "../../module/lab";
import { type App, type Part, requestKey } from "../app";
import { fill, h, problem } from "../dom";
import { colourOf, swatch } from "../parts/classes";
import type { State } from "../state";
import { Activity } from "./activity";
import { type Gestures, zoomStep } from "./gestures";
import { Panel, type Topic } from "./panel";
import { mapResults } from "./results";
import { Sharpener } from "./sharpener";
import { type Source, subjectSource } from "./source";
import { centre, isUsable, moved, type Spot, within } from "./viewport";

const largestSlowSide = 384;

/**
 * Maps side by side, with shared axes, pan and zoom. It fires "blank" when their content changes, "drawn" for each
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
  #contentLife = new AbortController();
  #pointing = new AbortController();
  /** Where the cursor is, and the pixel that the readout tells of. */
  #pointed: { at: Spot; panel: Panel; pixel: string } | undefined;
  #isTableOpen = false;
  #shown = { topics: "", content: "", picture: "" };

  constructor(
    readonly app: App,
    readonly topicsOf: (state: State) => Topic[],
    readonly sourceOf: (app: App, state: State) => Source = subjectSource,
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
    const topics = this.topicsOf(state);
    this.#source = this.sourceOf(this.app, state);
    if (this.#changed("topics", topics)) {
      this.panels = topics.map((topic) => new Panel(topic, (panel) => this.#gestures(panel)));
      this.element.style.setProperty("--count", String(topics.length));
      fill(
        this.#panels,
        this.panels.map((panel) => panel.element),
      );
    }
    const content = requestKey(this.app, [topics, this.#source.key, this.app.dark]);
    if (this.#changed("content", content)) {
      this.#blank("Computing…");
    }
    this.element.classList.toggle("zoomed", this.#viewport !== null || !this.#source.bounded);
    this.#place();
    const side = this.#side();
    if (this.#changed("picture", [content, this.#viewport, side])) this.#draw(this.#source, side);
    else if (this.#isSharp) this.dispatchEvent(new Event("sharp"));
  }

  #changed(what: "topics" | "content" | "picture", value: unknown): boolean {
    const before = this.#shown[what];
    this.#shown[what] = JSON.stringify(value);
    return before !== this.#shown[what];
  }

  /** Takes away all that told of the last request. */
  #blank(remark: string): void {
    this.#renew();
    this.#label(undefined);
    this.#point(undefined);
    this.#dropResults();
    fill(this.#legend);
    fill(this.#problem);
    for (const panel of this.panels) panel.blank(remark);
    this.dispatchEvent(new Event("blank"));
  }

  #label(layout: Layout | undefined): void {
    this.layout = layout;
    fill(this.#caption, layout?.caption);
    fill(this.#xLabel, layout?.x.label);
    fill(this.#yLabel, layout?.y.label);
    for (const panel of this.panels) panel.label(layout);
  }

  #dropResults(): void {
    this.#isTableOpen = this.#results.querySelector("details")?.open ?? this.#isTableOpen;
    fill(this.#results);
  }

  #renew(): void {
    this.#contentLife.abort();
    this.#contentLife = new AbortController();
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
  }

  #resume(): void {
    for (const panel of this.panels) if (!panel.drawn) panel.blank("Computing…");
    this.#draw(this.#source, this.#side());
  }

  #finish(): void {
    this.#dropResults();
    fill(this.#results, mapResults(this.app, this.#source, this.panels, this.layout?.caption));
    this.#results.querySelector("details")?.toggleAttribute("open", this.#isTableOpen);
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
    const { signal } = this.#contentLife;
    const { picture } = this.#shown;
    this.element.ariaBusy = "true";
    this.#activity.start();
    this.#dropResults();
    let layout: Layout;
    try {
      layout = await source.layout({ viewport: this.#viewport ?? undefined, width: side, height: side }, { signal });
    } catch (failure) {
      if (signal.aborted || picture !== this.#shown.picture) return;
      this.#blank("");
      fill(this.#problem, problem(failure));
      this.#finish();
      return;
    }
    if (signal.aborted) return;
    fill(this.#problem);
    this.#label(layout);
    this.#sharpener.draw({
      source,
      scene: layout.scene,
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
    // Another pixel may have come under a cursor that has not moved.
    const { at, panel, pixel } = this.#pointed ?? {};
    if (!at || JSON.stringify(panel?.pixelAt(at) ?? null) === pixel) return;
    this.#showHint();
    this.#point(at, panel);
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
        if (pixel) this.#source.pick(pixel, panel.topic);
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

  #showHint(): void {
    fill(this.#readout, `${this.#source.hint} Drag to pan; scroll or pinch to zoom.`);
  }

  async #point(at: Spot | undefined, panel?: Panel): Promise<void> {
    for (const each of this.panels) each.point(at);
    this.#pointing.abort();
    this.#pointing = new AbortController();
    const { signal } = this.#pointing;
    const pixel = at && panel?.pixelAt(at);
    this.#pointed = at && panel && { at, panel, pixel: JSON.stringify(pixel ?? null) };
    if (!pixel) return this.#showHint();
    try {
      const words = await this.#source.describe(pixel, { signal });
      if (!signal.aborted) fill(this.#readout, h("code", {}, words));
    } catch (failure) {
      if (!signal.aborted) throw failure;
    }
  }
}
