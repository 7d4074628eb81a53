import type { Code, Language } from "../../module/lab";
import { type App, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import { segmented } from "./controls";
import { Task } from "./task";

const languages: Record<Language, string> = { go: "Go", "c++": "C++", python: "Python", wgsl: "WGSL" };

function listing({ text, caveats }: Code, language: Language): HTMLElement {
  const code = h("pre", { tabindex: 0, role: "region", "aria-label": `The ${languages[language]} code` }, text);
  const outcome = h("small", { role: "status" });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      fill(outcome, "Copied.");
    } catch {
      // A page that is not on HTTPS, or is in another site's frame, may have no clipboard.
      getSelection()?.selectAllChildren(code);
      fill(outcome, "This browser keeps the clipboard from the page. The code is selected, for you to copy.");
    }
  }
  return h(
    "div",
    {},
    h("div", { class: "buttons" }, h("button", { class: "primary", onclick: copy }, "Copy"), outcome),
    caveats.length > 0 && h("p", { class: "note" }, caveats.join(" ")),
    code,
  );
}

/** The state's division under one scheme, as a program or a shader to copy. */
export function copyAs(app: App, scheme: () => string | undefined): Part {
  const choice = segmented(app, "language", "Copy as", languages);
  const task = new Task();
  return {
    element: h("div", { class: "copy-as" }, choice.element, task.element),
    show(state, visit) {
      choice.show(state, visit);
      const name = scheme();
      if (!name) return;
      const { language, format, arithmetic, dividend, divisor } = state;
      const operands = language === "wgsl" ? { dividend: "", divisor: "" } : { dividend, divisor };
      const request = { language, format, arithmetic, scheme: name, ...operands };
      task.want(requestKey(app, request), visit, async (options) =>
        listing(await app.lab.call("code", request, options), language),
      );
    },
  };
}
