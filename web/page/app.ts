import type { Catalogue, Device, Lab } from "../module/lab";
import { type Child, h } from "./dom";
import { type State, userScheme } from "./state";
import type { Store } from "./store";

/** What every view can reach. */
export interface App {
  readonly lab: Pick<Lab, "call">;
  readonly store: Store;
  catalogue: Catalogue;
  device: Device;
  dark: boolean;
  /** The source of the user's scheme as the lab last took it; empty until they have clicked Run. */
  runningSource: string;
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
export function canRun(app: App, name: string, { format }: State): boolean {
  const scheme = app.catalogue.schemes.find((known) => known.name === name);
  return scheme ? scheme.formats.includes(format) : name !== userScheme;
}

export function chosenSchemes(app: App, state: State): string[] {
  return state.schemes.filter((name) => canRun(app, name, state));
}

/** Tells apart requests that read the same and have different answers. */
export function requestKey(app: App, request: unknown): string {
  return JSON.stringify([request, app.device.name, app.runningSource]);
}

/** A link to the state with these changes, as that state is when the link is used. */
export function linkTo(store: Store, changes: Partial<State>, ...label: Child[]): HTMLAnchorElement {
  const refresh = () => link.setAttribute("href", store.link(changes));
  const link = h(
    "a",
    { href: store.link(changes), onpointerenter: refresh, onfocus: refresh, onclick: refresh },
    label,
  );
  return link;
}
