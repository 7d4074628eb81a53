import type { CallOptions } from "../../module/lab";
import type { State } from "../state";
import { percent } from "../text";

/** Makes a result's elements. Results are kept in this form, since their figures weigh far less than their tables. */
export type Draw = () => HTMLElement;
export type WorkOptions = Required<Omit<CallOptions, "attachment">>;

export interface Plan {
  /** Tells this request from every other. */
  key: string;
  /** What the work has so far goes to `keep`. After a stop it is called again. */
  work(options: WorkOptions, keep: (sofar: Draw) => void): Promise<Draw>;
  /** It goes on from where it was stopped. */
  resumes?: boolean;
}

/** One request's work, with its result. It announces "progress", and any other "change". */
export class Job extends EventTarget {
  /** Work that is "waiting" has not begun, or was set aside, and it begins when it is wanted. The user has "stopped" it. */
  phase: "waiting" | "running" | "stopped" | "done" | "failed" = "waiting";
  /** The result, which is partial unless the job is done. */
  result: Draw | undefined;
  failure: unknown;
  /** How much is done; undefined before the first report. */
  share: number | undefined;
  /** The user started it, so it goes on when the controls change. */
  isAskedFor = false;
  startedAt = 0;
  #running: AbortController | undefined;
  #secondsLeft: number | undefined;

  constructor(
    readonly plan: Plan,
    /** Names the work: "Surveying". */
    readonly doing = "",
  ) {
    super();
  }

  get progress(): string {
    if (this.share === undefined) return `${this.doing}…`;
    return `${this.doing}: ${percent(this.share, "exact")}${this.#secondsLeft === undefined ? "" : `, ${timeLeft(this.#secondsLeft)}`}`;
  }

  async run(): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const keep = (sofar: Draw) => {
      if (!signal.aborted) this.result = sofar;
    };
    if (!this.plan.resumes) this.result = this.share = undefined;
    this.#secondsLeft = undefined;
    this.startedAt = performance.now();
    this.#enter("running");
    try {
      keep(await this.plan.work({ signal, onProgress: this.#clock() }, keep));
    } catch (failure) {
      if (signal.aborted) return;
      this.failure = failure;
      return this.#enter("failed");
    }
    if (!signal.aborted) this.#enter("done");
  }

  stop(phase: "waiting" | "stopped"): void {
    if (this.phase !== "running") return;
    this.#running?.abort();
    this.#enter(phase);
  }

  #enter(phase: Job["phase"]): void {
    this.phase = phase;
    this.dispatchEvent(new Event("change"));
  }

  #clock(): WorkOptions["onProgress"] {
    let first: { time: number; share: number } | undefined;
    return (done, total) => {
      if (done === 0 || total === 0) return;
      const share = done / total;
      // The clock starts at the first report, after the shaders have been compiled, and again if the work has a second pass.
      if (!first || share < first.share) first = { time: performance.now(), share };
      const seconds = (performance.now() - first.time) / 1000;
      const isKnown = seconds > 2 && share > first.share;
      this.#secondsLeft = isKnown ? (seconds * (1 - share)) / (share - first.share) : undefined;
      this.share = share;
      this.dispatchEvent(new Event("progress"));
    };
  }
}

function timeLeft(seconds: number): string {
  if (seconds < 90) return `about ${Math.ceil(seconds)} s left`;
  if (seconds < 5400) return `about ${Math.round(seconds / 60)} min left`;
  return `about ${Math.round(seconds / 3600)} h left`;
}

/** A job that outlasts its view. */
export interface Shelved {
  job: Job;
  /** "Census of e4m3". */
  title: string;
  /** The state in which its view shows it. */
  settings: Partial<State>;
  isOnShow: boolean;
  /** It has been at work out of sight for long enough to be missed, and the user has not seen it since. */
  isNews: boolean;
}

const mostOfAView = 6;
const noticedAfterMs = 1500;

/** Keeps each view's latest jobs by their requests, and announces any "change" in them. */
class Shelf extends EventTarget {
  /** The last to be shown is the last. */
  entries: Shelved[] = [];

  /** Returns the job that there is for a plan, or else a new one. */
  take(plan: Plan, doing: string | undefined, title: string, state: State): Shelved {
    const { theme: _theme, embed: _embed, drawer: _drawer, device: _device, ...settings } = state;
    const isOfView = (entry: Shelved) => entry.settings.view === state.view;
    const entry =
      this.entries.find((known) => isOfView(known) && known.job.plan.key === plan.key) ??
      this.#watched({ job: new Job(plan, doing), title, settings, isOnShow: true, isNews: false });
    // A job with nothing to show is as good as none, and must not push out one that has.
    const others = this.entries.filter(
      (other) => other !== entry && (other.job.result || other.job.phase === "running" || other.isNews),
    );
    const idle = others.filter((other) => isOfView(other) && other.job.phase !== "running");
    const dropped = idle.slice(0, 1 - mostOfAView);
    this.entries = [...others.filter((other) => !dropped.includes(other)), entry];
    this.mark(entry, { settings, isOnShow: true, isNews: false });
    return entry;
  }

  mark(entry: Shelved, changes: Partial<Shelved>): void {
    Object.assign(entry, changes);
    const { job } = entry;
    const isLong = job.isAskedFor || performance.now() - job.startedAt > noticedAfterMs;
    if (job.phase === "waiting") entry.isNews = false;
    else if (job.phase === "running" && !entry.isOnShow && isLong) entry.isNews = true;
    this.dispatchEvent(new Event("change"));
  }

  #watched(entry: Shelved): Shelved {
    for (const type of ["change", "progress"]) entry.job.addEventListener(type, () => this.mark(entry, {}));
    return entry;
  }
}

export const shelf = new Shelf();
