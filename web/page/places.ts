import type { Store } from "./store";

/** How far the page was scrolled, and what had the focus. */
interface Place {
  scroll: number;
  focus: Element | null;
}

/** Gives each entry of the history its place back. The browser cannot: it tries before the entry's view is on the page. */
export class Places {
  readonly #places = new Map<number, Place>();
  #entry: number;
  #due: Place | undefined;
  #waiting = new AbortController();

  constructor(store: Store) {
    history.scrollRestoration = "manual";
    this.#entry = entryNumber();
    // This listener comes before those that change the page.
    store.addEventListener("change", () => {
      const entry = entryNumber();
      if (entry === this.#entry) return;
      this.#places.set(this.#entry, { scroll: scrollY, focus: document.activeElement });
      this.#entry = entry;
      this.#due = this.#places.get(entry);
      this.#waiting.abort();
    });
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => this.#waiting.abort());
  }

  /** Is called once the state is on show. Results that are still to come may be needed, so it tries again as they do. */
  restore(): void {
    const place = this.#due;
    if (!place) return;
    this.#due = undefined;
    const attempt = () => {
      if (document.hasFocus()) counterpart(place.focus)?.focus({ preventScroll: true });
      scrollTo(0, place.scroll);
      if (!document.querySelector("[aria-busy=true]")) this.#waiting.abort();
    };
    const results = new MutationObserver(attempt);
    this.#waiting = new AbortController();
    this.#waiting.signal.addEventListener("abort", () => results.disconnect());
    results.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    attempt();
  }
}

/** Numbers the current entry, if it has no number yet. */
function entryNumber(): number {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  return history.state;
}

/** The element itself or, if its results have been drawn again, the one that took its place. */
function counterpart(old: Element | null): HTMLElement | undefined {
  if (!(old instanceof HTMLElement)) return undefined;
  if (old.isConnected) return old;
  const marks = (element: HTMLElement) =>
    [element.textContent, element.ariaLabel, element.closest<HTMLElement>("[data-scheme]")?.dataset.scheme].join();
  const isAlike = (other: HTMLElement) => marks(other) === marks(old);
  return [...document.querySelectorAll<HTMLElement>(old.localName)].find(isAlike);
}
