import type { Part } from "../app";
import { fill } from "../dom";
import type { State } from "../state";

/** Shows in `holder` one of several parts, each made when first needed. A part's visit ends when another replaces it. */
export function oneOf<Name>(holder: HTMLElement, nameOf: (state: State) => Name, make: (name: Name) => Part): Part {
  const parts = new Map<Name, Part>();
  let current: { part: Part; outer: AbortSignal; leave: AbortController; visit: AbortSignal } | undefined;
  return {
    element: holder,
    show(state, outer) {
      const name = nameOf(state);
      const part = parts.get(name) ?? make(name);
      parts.set(name, part);
      if (part !== current?.part || outer !== current.outer) {
        current?.leave.abort();
        const leave = new AbortController();
        current = { part, outer, leave, visit: AbortSignal.any([outer, leave.signal]) };
        fill(holder, part.element);
      }
      part.show(state, current.visit);
    },
  };
}
