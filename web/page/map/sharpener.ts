import type { Layout } from "../../module/lab";
import type { Panel } from "./panel";
import type { Source } from "./source";

/** A set of maps to draw. */
export interface Picture {
  source: Source;
  scene: Layout["scene"];
  panels: Panel[];
  /** Pixels along each side of a sharp map. */
  side: number;
  /** Aborted when even a coarse version is of no use any more. */
  signal: AbortSignal;
  onPanel(panel: Panel): void;
  /** Is told what share of the sharp maps is done. */
  onProgress(share: number): void;
  onSharp(): void;
}

const coarseSide = 64;
/** A device that draws every sharp map within this time needs no coarse ones. */
const instantMs = 60;

/**
 * Draws maps coarse and then sharp. A newer request cancels sharpening but lets the coarse pass finish, so that
 * a drag, which asks on every frame, still gets pictures.
 */
export class Sharpener {
  #wanted: Picture | undefined;
  #sharpening = new AbortController();
  #busy = false;
  #instant = false;

  async draw(picture: Picture): Promise<void> {
    this.#wanted = picture;
    this.#sharpening.abort();
    if (this.#busy) return;
    this.#busy = true;
    for (let next = this.#take(); next; next = this.#take()) await this.#coarseToFine(next);
    this.#busy = false;
  }

  #take(): Picture | undefined {
    const next = this.#wanted;
    this.#wanted = undefined;
    return next;
  }

  async #coarseToFine(picture: Picture): Promise<void> {
    const sharpening = new AbortController();
    const stop = () => sharpening.abort();
    picture.signal.addEventListener("abort", stop);
    // A panel without a picture may have a shader to compile, however fast the device.
    const slow = !this.#instant || picture.panels.some((panel) => !panel.drawn);
    const isInPlace = ({ drawn }: Panel) =>
      JSON.stringify(drawn?.scene.viewport) === JSON.stringify(picture.scene.viewport);
    if (slow) this.#sharpening = sharpening;
    if (slow && !picture.panels.every(isInPlace)) await this.#pass(picture, "coarse", picture.signal);
    const start = performance.now();
    if (!picture.signal.aborted && (await this.#pass(picture, "sharp", sharpening.signal))) {
      this.#instant = performance.now() - start < instantMs;
      if (!this.#wanted) picture.onSharp();
    }
    picture.signal.removeEventListener("abort", stop);
  }

  /** Draws every panel in one size before any in the next, since they share the lab's reference. False if aborted. */
  async #pass(picture: Picture, stage: "coarse" | "sharp", signal: AbortSignal): Promise<boolean> {
    const side = stage === "coarse" ? coarseSide : picture.side;
    const scene = { ...picture.scene, width: side, height: side };
    for (const [i, panel] of picture.panels.entries()) {
      const onProgress = (done: number, total: number) => {
        if (stage === "sharp" && total > 0) picture.onProgress((i + done / total) / picture.panels.length);
      };
      try {
        const map = await picture.source.draw(panel.topic, scene, { signal, onProgress });
        if (picture.signal.aborted) {
          map.picture.close();
          return false;
        }
        panel.paint(map, stage);
      } catch (failure) {
        if (signal.aborted) return false;
        panel.fail(failure);
      }
      picture.onPanel(panel);
    }
    return true;
  }
}
