import type { App, Part } from "../app";
import { whereItComputes } from "../device";
import { fill, h } from "../dom";
import type { State } from "../state";

/**
 * The way back to the view that a frame was showing before a click led to another. A frame has no tabs, and its history
 * is mixed with that of the page around it, so this keeps the state itself.
 */
function wayBack({ store }: App): Part {
  let last: State | undefined;
  let left: { state: State; focus: Element | null; scroll: number } | undefined;
  function goBack(): void {
    if (!left) return;
    const { state, focus, scroll } = left;
    store.adjust(state);
    if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
    scrollTo(0, scroll);
  }
  const element = h("button", { class: "back", hidden: true, onclick: goBack });
  return {
    element,
    show(state) {
      if (!state.embed || state.view === left?.state.view) left = undefined;
      else if (last?.embed && last.view !== state.view) {
        left ??= { state: last, focus: document.activeElement, scroll: scrollY };
      }
      last = state;
      element.hidden = !left;
      if (left) fill(element, `← Back to the ${left.state.view}`);
    },
  };
}

/** What stands for the header when the page is framed by another: where it computes, and the way to the whole lab. */
export function embedFooter(app: App): Part {
  const back = wayBack(app);
  const device = h("span");
  const link = h("a", { target: "_blank" }, "Open in Argand");
  return {
    element: h("footer", {}, back.element, device, link),
    show(state, visit) {
      back.show(state, visit);
      document.documentElement.dataset.embed = state.embed;
      link.href = app.store.link({ embed: "", theme: "" });
      const { kind, name } = whereItComputes(app.device);
      fill(device, `${kind} · ${name}`);
    },
  };
}
