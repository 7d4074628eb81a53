import type { Code, CodeRequest, Language } from "../../module/lab";
import { type App, chosenSchemes, compose, type Part, requestKey } from "../app";
import { fill, h } from "../dom";
import type { State } from "../state";
import { segmented } from "./controls";
import { Task } from "./task";

/** These repeat one division. The other languages have a whole function, of any subject. */
const programs = { go: "Go", "c++": "C++", python: "Python" };
const languages: Record<Language, string> = { ...programs, wgsl: "WGSL", glsl: "GLSL", c: "C and CUDA" };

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

/** The chosen scheme's division as a program to copy, or any subject's chosen candidate as a function. */
export function copyAs(app: App, chosen: () => string | undefined): Part {
  const isDivision = () => app.reading.kind === "division";
  const isOffered = (language: string) => isDivision() || !(language in programs);
  const choice = segmented(app, "language", "Copy as", languages);
  const task = new Task();
  const title = h("h2");
  const element = h("section", { class: "copy-as" }, title, choice.element, task.element);

  function requestOf(state: State, name: string): CodeRequest {
    const { language, format, arithmetic, dividend, divisor } = state;
    if (isDivision()) {
      return { language, format, arithmetic, scheme: name, ...(language in programs && { dividend, divisor }) };
    }
    const [scheme = ""] = chosenSchemes(app, state);
    return { ...app.reading.subject, candidate: name, language, format, arithmetic, scheme };
  }

  return compose(element, [], (given, visit) => {
    const state: State = isOffered(given.language) ? given : { ...given, language: "wgsl" };
    choice.show(state, visit);
    for (const label of choice.element.querySelectorAll("label")) {
      label.hidden = !isOffered(label.querySelector("input")?.value ?? "");
    }
    const name = chosen();
    element.hidden = !name;
    if (!name) return task.clear();
    const request = requestOf(state, name);
    fill(title, h("code", {}, name), " as code");
    task.want(requestKey(app, request), visit, async (options) =>
      listing(await app.lab.call("code", request, options), request.language),
    );
  });
}
