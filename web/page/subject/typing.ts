import type { Reading } from "../../module/lab";
import type { App } from "../app";
import type { State } from "../state";
import { subjectOf } from "./choice";
import { formulaDrafts } from "./gallery";

/** Long enough that a study is not begun for every key, which could mean a shader for each. */
const pauseMs = 350;

/** Changes to the subject that are being typed. They are read at once, and join the state when the typing pauses. */
export class Typing {
  #changes: Partial<State> | undefined;
  #timer: number | undefined;
  /** Back undoes all that was typed in one go. */
  #hasBegun = false;
  /** The draft that this go has made, which its next pause replaces. */
  #drafted: State | undefined;
  #reading = new AbortController();

  constructor(
    readonly app: App,
    readonly onRead: (reading: Reading) => void,
  ) {
    addEventListener("hashchange", () => {
      this.#drop();
      this.#hasBegun = false;
    });
  }

  get isPending(): boolean {
    return this.#changes !== undefined;
  }

  get state(): State {
    return { ...this.app.store.state, ...this.#changes };
  }

  async type(changes: Partial<State>): Promise<void> {
    const all = { ...this.#changes, ...changes };
    this.#drop();
    this.#changes = all;
    this.#timer = setTimeout(() => this.#commit(), pauseMs);
    document.body.classList.add("typing");
    const { signal } = this.#reading;
    try {
      this.onRead(await this.app.lab.call("read", subjectOf(this.state), { signal }));
    } catch (failure) {
      if (!signal.aborted) throw failure;
    }
  }

  /** Is called on Enter, and when the box is left. */
  finish(): void {
    this.#commit();
    this.#hasBegun = false;
  }

  #commit(): void {
    const { store } = this.app;
    const changes = this.#changes;
    if (!changes) return;
    this.#drop();
    if (this.#hasBegun) store.adjust(changes);
    else store.go(changes);
    const { state } = store;
    const replaced = this.#hasBegun ? this.#drafted : undefined;
    // A formula that is typed again must not cost its draft the rewrites.
    const known = formulaDrafts.all.find(({ subject }) => subject === state.subject);
    this.#drafted = known ? undefined : state;
    if (state.subject.trim()) formulaDrafts.keep(state.also.length > 0 ? state : (known ?? state), replaced);
    this.#hasBegun = true;
  }

  #drop(): void {
    clearTimeout(this.#timer);
    this.#changes = undefined;
    this.#reading.abort();
    this.#reading = new AbortController();
    document.body.classList.remove("typing");
  }
}
