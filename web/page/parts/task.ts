import type { CallOptions } from "../../module/lab";
import { fill, h, problem } from "../dom";
import { aboutKey } from "../share/facts";
import { percent } from "../text";

type Work = (options: Required<Omit<CallOptions, "attachment">>) => Promise<HTMLElement>;

/** A failure that is not the request's fault, such as a broken download, so that it is worth another try. */
export class Mishap extends Error {}

/** A place for the result of slow work. Until it has one it shows progress and a way to cancel, or what went wrong. */
export class Task {
  readonly #status = h("div", { class: "task-status" });
  readonly #result = h("div", { class: "task-result" });
  readonly element = h("div", { class: "task" }, this.#status, this.#result);
  #key: string | undefined;
  #running: AbortController | undefined;

  /** `doing` names the work: "Surveying". Work that takes no time has none, and shows no progress. */
  constructor(readonly doing?: string) {}

  /** Starts the work, unless it is under way or done for this key. Aborting `visit` abandons it. */
  want(key: string, visit: AbortSignal | undefined, work: Work): void {
    if (key !== this.#key) this.start(key, visit, work);
  }

  /** Drops the work and shows `content` in its place. */
  clear(content?: HTMLElement): void {
    this.#running?.abort();
    this.#key = undefined;
    this.element.ariaBusy = "false";
    fill(this.#status, content);
    fill(this.#result);
  }

  async start(key: string, visit: AbortSignal | undefined, work: Work): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    const abandon = () => this.clear();
    const cancel = () => {
      const again = h("button", { onclick: () => this.start(key, visit, work) }, "Start again");
      this.clear(h("p", { class: "progress" }, "Cancelled.", again));
      this.#key = key;
      again.focus();
    };
    this.#running = running;
    this.#key = key;
    this.element.ariaBusy = "true";
    visit?.addEventListener("abort", abandon);
    try {
      const result = await work({ signal: running.signal, onProgress: this.#showProgress(cancel) });
      running.signal.throwIfAborted();
      fill(this.#status);
      fill(this.#result, result);
      aboutKey(this.#result, key);
    } catch (failure) {
      if (running.signal.aborted) return;
      const again = h("button", { onclick: () => this.start(key, visit, work) }, "Try again");
      fill(this.#status, problem(failure), failure instanceof Mishap && again);
      fill(this.#result);
    } finally {
      visit?.removeEventListener("abort", abandon);
    }
    this.element.ariaBusy = "false";
  }

  #showProgress(cancel: () => void): (done: number, total: number) => void {
    const bar = h("progress", { "aria-label": this.doing });
    const words = h("span", {}, `${this.doing}…`);
    fill(
      this.#status,
      this.doing && h("p", { class: "progress" }, bar, h("button", { onclick: cancel }, "Cancel"), words),
    );
    let first: { time: number; done: number } | undefined;
    return (done, total) => {
      if (done === 0 || total === 0) return;
      // The clock starts at the first report, after the shaders have been compiled.
      first ??= { time: performance.now(), done };
      const seconds = (performance.now() - first.time) / 1000;
      const left =
        seconds > 2 && done > first.done ? `, ${timeLeft((seconds * (total - done)) / (done - first.done))}` : "";
      bar.value = done / total;
      fill(words, `${this.doing}: ${percent(done / total, "exact")}${left}`);
    };
  }
}

function timeLeft(seconds: number): string {
  if (seconds < 90) return `about ${Math.ceil(seconds)} s left`;
  if (seconds < 5400) return `about ${Math.round(seconds / 60)} min left`;
  return `about ${Math.round(seconds / 3600)} h left`;
}
