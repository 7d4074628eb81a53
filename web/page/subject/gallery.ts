import type { App } from "../app";
import { fill, h } from "../dom";
import { Drafts } from "../drafts";
import { typeset } from "../mathml";
import { menu } from "../parts/controls";
import type { State } from "../state";
import { choosing } from "./choice";
import { examples } from "./examples";

export const formulaDrafts = new Drafts("formulas", ["subject", "real", "also"]);

/** A menu of examples, and of the formulas that the user has typed. */
export function gallery({ lab, store }: App): HTMLElement {
  const [offered, own] = [h("div", { class: "gallery" }), h("div", { class: "gallery" })];
  const yours = h("div", { class: "field" }, h("span", {}, "Yours"), own);
  const element = menu("Examples", offered, yours);

  function card(settings: Pick<State, "subject"> & Partial<State>, title?: string): HTMLElement {
    const { subject, real } = settings;
    const shown = h("div", { class: "typeset", "aria-hidden": "true" }, h("code", {}, subject));
    lab.call("read", { subject, real }).then(({ candidates: [first] }) => first && fill(shown, typeset(first.lines)));
    const onclick = () => {
      element.open = false;
      element.querySelector("summary")?.focus();
      store.go({ ...choosing(store.state, subject), ranges: {}, ...settings });
    };
    return h("button", { onclick, "aria-label": title ?? subject }, shown, title && h("small", {}, title));
  }

  element.addEventListener("toggle", () => {
    if (!element.open) return;
    const drafts = formulaDrafts.all.map((draft) => card(draft));
    yours.hidden = drafts.length === 0;
    fill(own, drafts);
    if (offered.hasChildNodes()) return;
    fill(
      offered,
      examples.map(({ title, settings }) => card(settings, title)),
    );
  });
  return element;
}
