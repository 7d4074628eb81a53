import type { Catalogue, Device, Lab, Reading } from "../module/lab";
import { formats } from "../module/types/lists";
import { type Child, h } from "./dom";
import { entryOf, type State, userScheme } from "./state";
import type { Store } from "./store";

/** What every view can reach. */
export interface App {
  readonly lab: Pick<Lab, "call">;
  readonly store: Store;
  catalogue: Catalogue;
  device: Device;
  dark: boolean;
  /** The subject of the view on show. A view is shown only once this is of its state, and has no fault. */
  reading: Reading;
  /** The user's scheme as the lab last took it; absent until they have clicked Run. */
  running?: Pick<State, "source" | "entry">;
}

/** A piece of the page that follows the state. */
export interface Part {
  element: HTMLElement;
  /** Called on every change of state while the part is on screen. `visit` is aborted when it leaves. */
  show(state: State, visit: AbortSignal): void;
}

/** Makes one part of several, which `element` holds. */
export function compose(element: HTMLElement, parts: Part[], show?: Part["show"]): Part {
  return {
    element,
    show(state, visit) {
      for (const part of parts) part.show(state, visit);
      show?.(state, visit);
    },
  };
}

/** Whether a scheme can run in a state's format. A name that is not the catalogue's is left for the lab to judge. */
export function canRun(app: App, name: string, state: State): boolean {
  if (name === userScheme && !isRunning(app, state)) return false;
  // Of the formats that a scheme lists, bf16 stands for every other narrow one.
  const format = formats.includes(state.format) ? state.format : "bf16";
  return app.catalogue.schemes.find((known) => known.name === name)?.formats.includes(format) ?? true;
}

/** Whether the user's scheme in the lab is the state's. If it is not, its results would belong to some other code. */
export function isRunning({ running }: App, { source, entry }: State): boolean {
  return running?.source === source && running.entry === entry;
}

/** The value of each of the subject's variables in a state. */
export function valuesAt({ reading }: App, { at }: State): Record<string, string> {
  return Object.fromEntries(reading.variables.map(({ name, example }) => [name, entryOf(at, name).trim() || example]));
}

/** The schemes of a request: those that division compares, or for another subject the one that does its "/", if any. */
export function chosenSchemes(app: App, state: State): string[] {
  const { kind, divides } = app.reading;
  if (kind === "division") return state.schemes.filter((name) => canRun(app, name, state));
  return divides && state.slash && (state.slash !== userScheme || isRunning(app, state)) ? [state.slash] : [];
}

/** Tells apart requests that read the same and have different answers. */
export function requestKey(app: App, request: unknown): string {
  return JSON.stringify([request, app.device.name, app.running]);
}

/** A link to the state with these changes, as that state is when the link is used. */
export function linkTo(
  store: Store,
  changes: Partial<State> | (() => Partial<State>),
  ...label: Child[]
): HTMLAnchorElement {
  const href = () => store.link(typeof changes === "function" ? changes() : changes);
  const refresh = () => link.setAttribute("href", href());
  const link = h("a", { href: href(), onpointerenter: refresh, onfocus: refresh, onclick: refresh }, label);
  return link;
}
