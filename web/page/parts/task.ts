import { fill, h, problem } from "../dom";
import { aboutKey } from "../share/facts";
import type { State } from "../state";
import { type Draw, Job, type Plan, type Shelved, shelf, type WorkOptions } from "./job";

type Work = (options: WorkOptions) => Promise<HTMLElement>;

/** A failure that is not the request's fault, such as a broken download, so that it is worth another try. */
export class Mishap extends Error {}

/** Counts so far are drawn no more often than this. */
const redrawMs = 1000;

/**
 * A place for the result of slow work. Until it has one it shows progress and a way to stop, or what went wrong. It
 * shows only the job of the last key that it was given, so a result cannot outlast its request.
 */
export class Task {
  readonly #status = h("div", { class: "task-status" });
  readonly #result = h("div", { class: "task-result" });
  readonly element = h("div", { class: "task" }, this.#status, this.#result);
  #job: Job | undefined;
  #shelved: Shelved | undefined;
  #watching: AbortController | undefined;
  #visit: AbortSignal | undefined;
  #onProgress: (() => void) | undefined;
  #drawn: { result?: Draw; at: number } = { at: 0 };

  /** `doing` names the work: "Surveying". Work that takes no time has none, and shows no progress. */
  constructor(readonly doing?: string) {}

  /** Starts the work, unless it is under way or done for this key. Aborting `visit` abandons it. */
  want(key: string, visit: AbortSignal | undefined, work: Work): void {
    this.#visit = visit;
    if (key !== this.#job?.plan.key) this.start(key, visit, work);
  }

  start(key: string, visit: AbortSignal | undefined, work: Work): Promise<void> {
    const job = new Job({ key, work: (options) => work(options).then((result) => () => result) }, this.doing);
    this.#visit = visit;
    this.#release();
    this.#watch(job);
    return this.#run(job);
  }

  /** Has a button start the work. Whatever was started for another key goes. */
  offer(button: HTMLElement, key: string, visit: AbortSignal, work: Work): void {
    this.#visit = visit;
    if (key !== this.#job?.plan.key) this.clear();
    button.onclick = () => this.start(key, visit, work);
  }

  /**
   * Shows long work, which goes on when its view is left, and is kept by its key. It starts by itself, and is then set aside
   * when the key changes; or else by a `button`, and then only the user stops it.
   */
  follow(title: string, plan: Plan, state: State, visit: AbortSignal, button?: HTMLButtonElement): void {
    if (plan.key === this.#job?.plan.key && this.#shelved?.isOnShow) return;
    if (plan.key !== this.#job?.plan.key) this.#release();
    const entry = shelf.take(plan, this.doing, title, state);
    const { job } = entry;
    const signal = this.#watch(job);
    this.#shelved = entry;
    this.#visit = undefined;
    visit.addEventListener("abort", () => shelf.mark(entry, { isOnShow: false }), { signal });
    if (button) {
      const enable = () => button.toggleAttribute("disabled", job.phase !== "waiting");
      job.addEventListener("change", enable, { signal });
      button.onclick = () => this.#ask(job);
      enable();
    }
    if (job.phase === "waiting" && !button) job.run();
    else this.#show(job);
  }

  /** Drops the work and shows `content` in its place. */
  clear(content?: HTMLElement): void {
    this.#release();
    this.element.ariaBusy = "false";
    fill(this.#status, content);
    this.#draw(undefined);
  }

  #release(): void {
    this.#watching?.abort();
    const goesOn = this.#shelved && this.#job?.isAskedFor;
    if (!goesOn) this.#job?.stop("waiting");
    if (this.#shelved) shelf.mark(this.#shelved, { isOnShow: false, ...(!goesOn && { isNews: false }) });
    this.#job = this.#shelved = this.#onProgress = undefined;
  }

  #watch(job: Job): AbortSignal {
    this.#watching?.abort();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    this.#job = job;
    this.#drawn = { at: performance.now() };
    job.addEventListener("change", () => this.#shelved?.isOnShow === false || this.#show(job), { signal });
    job.addEventListener("progress", () => this.#onProgress?.(), { signal });
    return signal;
  }

  async #run(job: Job): Promise<void> {
    const visit = this.#visit;
    const abandon = () => job === this.#job && this.clear();
    visit?.addEventListener("abort", abandon);
    await job.run();
    visit?.removeEventListener("abort", abandon);
  }

  /** The button that was pressed goes, so the focus moves to the one that stops the work. */
  #ask(job: Job): void {
    job.isAskedFor = true;
    this.#run(job);
    this.#status.querySelector("button")?.focus();
  }

  #show(job: Job): void {
    const { phase, failure, result, plan } = job;
    const button = (label: string) => h("button", { onclick: () => this.#ask(job) }, label);
    this.element.ariaBusy = String(phase === "running");
    if (phase === "running") fill(this.#status, this.doing && this.#progress(job));
    else if (phase === "failed") {
      fill(
        this.#status,
        problem(failure),
        (failure instanceof Mishap || this.#shelved?.job.isAskedFor || result) && button("Try again"),
      );
    } else if (phase === "stopped") {
      const words = plan.resumes ? ["Stopped.", button("Go on")] : ["Cancelled.", button("Start again")];
      fill(this.#status, h("p", { class: "progress" }, words));
    } else fill(this.#status);
    // The styles fade the last request's result out, unless what is there is this job's counts so far.
    this.#result.classList.toggle("so-far", Boolean(result));
    if (result || phase !== "running") this.#draw(result);
  }

  #draw(result: Draw | undefined): void {
    if (!result || result !== this.#drawn.result) fill(this.#result, result?.());
    aboutKey(this.#result, this.#job?.plan.key ?? "");
    this.#result.classList.toggle("so-far", Boolean(result));
    this.#drawn = { result, at: performance.now() };
  }

  #progress(job: Job): HTMLElement {
    const bar = h("progress", { "aria-label": this.doing });
    const words = h("span");
    const stop = () => {
      job.stop("stopped");
      this.#status.querySelector("button")?.focus();
    };
    const update = () => {
      if (job.share !== undefined) bar.value = job.share;
      fill(words, job.progress);
      const isDue = performance.now() - this.#drawn.at > redrawMs && this.#shelved?.isOnShow;
      if (job.result && isDue && !this.#result.contains(document.activeElement)) this.#draw(job.result);
    };
    this.#onProgress = update;
    update();
    return h(
      "p",
      { class: "progress" },
      bar,
      h("button", { onclick: stop }, job.plan.resumes ? "Stop" : "Cancel"),
      words,
    );
  }
}
