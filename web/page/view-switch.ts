import type { App, Part } from "./app";
import { fill, h } from "./dom";
import type { State, ViewName } from "./state";
import { views } from "./views";

/** Shows the state's view in `stage`. A view is made when first needed and then kept, with its results. */
export function viewSwitch(app: App, stage: HTMLElement): (state: State) => void {
  const made = new Map<ViewName, Part>();
  const unread: Part = {
    element: h(
      "div",
      { class: "intro" },
      h("h1", {}, "Nothing to study yet"),
      h("p", { class: "lead" }, "The results return as soon as the subject can be read."),
    ),
    show() {},
  };
  let current: { name: ViewName; view: Part } | undefined;
  let visit = new AbortController();
  return (state) => {
    const { title, make } = views[state.view];
    const own = made.get(state.view) ?? make(app);
    made.set(state.view, own);
    const view = app.reading.fault ? unread : own;
    if (view !== current?.view) {
      visit.abort();
      visit = new AbortController();
      fill(stage, view.element);
    }
    document.title = `${title} · Argand`;
    if (current && current.name !== state.view) {
      scrollTo(0, 0);
      // The link that was followed may have gone with its view, or been folded away. Framed, the focus is the host's.
      const focused = document.activeElement;
      const lost = focused === document.body || !focused?.checkVisibility();
      if (lost && document.hasFocus()) stage.focus({ preventScroll: true });
    }
    current = { name: state.view, view };
    view.show(state, visit.signal);
  };
}
