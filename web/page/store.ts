import { fromLink, toLink } from "./link";
import { changed, type State } from "./state";

/** A run of small changes, such as a drag or typing, is written to the address once it has paused this long. */
const pauseMs = 250;

/** Holds the state, and keeps it and the browser's address and history the same. */
export class Store extends EventTarget {
  state: State;
  /** What could not be read in the link that the state came from. */
  complaints: string[];
  #pendingWrite: number | undefined;
  /** The address that the pending write is to replace. */
  #adjustedAt = "";

  constructor() {
    super();
    ({ state: this.state, complaints: this.complaints } = fromLink(location.hash));
    addEventListener("hashchange", () => {
      this.#dropPendingWrite();
      ({ state: this.state, complaints: this.complaints } = fromLink(location.hash));
      this.dispatchEvent(new Event("change"));
    });
    // A link is about to be followed, and Back should return to the state as it is now.
    addEventListener("click", () => this.#flush(), { capture: true });
    addEventListener("beforeunload", () => this.#flush());
  }

  /** The link to the state with these changes. */
  link(changes: Partial<State>): string {
    return toLink(changed(this.state, changes));
  }

  /** Makes a change that Back undoes. */
  go(changes: Partial<State>): void {
    this.#flush();
    const link = this.link(changes);
    if (link !== this.link({})) history.pushState(null, "", link);
    this.#apply(changes);
  }

  /** Makes a change within the current entry of the history. */
  adjust(changes: Partial<State>): void {
    this.#dropPendingWrite();
    this.#adjustedAt = location.hash;
    this.#pendingWrite = setTimeout(() => this.#flush(), pauseMs);
    this.#apply(changes);
  }

  #apply(changes: Partial<State>): void {
    this.state = changed(this.state, changes);
    this.complaints = [];
    this.dispatchEvent(new Event("change"));
  }

  #flush(): void {
    // The address changes a moment before hashchange says so, and a new one must not be overwritten.
    if (this.#pendingWrite !== undefined && location.hash === this.#adjustedAt) {
      history.replaceState(history.state, "", this.link({}));
    }
    this.#dropPendingWrite();
  }

  #dropPendingWrite(): void {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = undefined;
  }
}
