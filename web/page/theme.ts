import type { State } from "./state";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Light or dark: the system's choice, until the user makes another. It is the reader's own, so only links for
 * embedding name it, to match the page around them.
 */
export class Theme extends EventTarget {
  dark = systemIsDark.matches;

  constructor(named: State["theme"]) {
    super();
    if (named) this.set(named === "dark");
    else systemIsDark.addEventListener("change", () => this.set(systemIsDark.matches));
  }

  set(dark: boolean): void {
    this.dark = dark;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    this.dispatchEvent(new Event("change"));
  }
}
