const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Light or dark: the system's choice, until the user makes another. It is the reader's own, so links leave it out. */
export class Theme extends EventTarget {
  dark = systemIsDark.matches;

  constructor() {
    super();
    systemIsDark.addEventListener("change", () => this.set(systemIsDark.matches));
  }

  set(dark: boolean): void {
    this.dark = dark;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    this.dispatchEvent(new Event("change"));
  }
}
