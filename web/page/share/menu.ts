import type { App } from "../app";
import { fill, h } from "../dom";
import { longestLink } from "../link";
import { menu } from "../parts/controls";
import { Task } from "../parts/task";
import type { State } from "../state";
import { count } from "../text";
import { type Offer, offersIn } from "./offers";

const kinds = ["png", "svg", "csv", "json"];
const kindOf = ({ file }: Offer) => file.slice(file.lastIndexOf(".") + 1);

/** Long enough for any browser to have read the file. */
const downloadMs = 60_000;

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadMs);
}

function address({ store }: App, changes: Partial<State>): string {
  const link = store.link(changes);
  if (link.length > longestLink) {
    throw new Error(`this link would be longer than ${count(longestLink)} characters; shorten the editor’s text`);
  }
  return new URL(link, location.href).href;
}

function embedding(app: App, embed: State["embed"]): string {
  const src = address(app, { embed, theme: app.dark ? "dark" : "light" });
  return h("iframe", { src, title: document.title, width: "100%", height: 600, allow: "clipboard-write" }).outerHTML;
}

/** Puts text on the clipboard, and shows it: there is no clipboard on plain HTTP, and a browser may refuse it anywhere. */
async function copied(text: string): Promise<HTMLElement> {
  let outcome = "Copied.";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    outcome = "This browser keeps the page from its clipboard. Copy this:";
  }
  const box = h("input", { type: "text", readonly: true, value: text, "aria-label": "Text to copy" });
  box.addEventListener("focus", () => box.select());
  return h("div", {}, h("p", { class: "caption", role: "status" }, outcome), box);
}

/** Copies links, and saves whatever `stage` has on show. */
export function shareMenu(app: App, stage: HTMLElement): HTMLElement {
  const task = new Task("Saving");
  const files = h("div", { class: "files" });

  const copy = (text: () => string) => task.start("copy", undefined, async () => copied(text()));

  function fileButton(offer: Offer): HTMLElement {
    const name = `argand-${offer.file}`;
    const onclick = () =>
      task.start(name, undefined, async (options) => {
        const content = await offer.make(options);
        options.signal.throwIfAborted();
        save(content, name);
        return h("p", { class: "caption", role: "status" }, `Saved as ${name}.`);
      });
    return h("button", { onclick }, h("span", {}, offer.label), " ", h("small", {}, kindOf(offer).toUpperCase()));
  }

  function listFiles(): void {
    const offers = offersIn(stage).sort((a, b) => kinds.indexOf(kindOf(a)) - kinds.indexOf(kindOf(b)));
    const unfinished = stage.querySelector("[aria-busy=true]");
    fill(
      files,
      offers.map(fileButton),
      unfinished && h("small", {}, "Results that are still being computed will appear here."),
      !unfinished && offers.length === 0 && h("small", {}, "There are no results here to save."),
    );
  }

  const copier = (label: string, text: () => string) => h("button", { onclick: () => copy(text) }, label);
  const group = (label: string, content: HTMLElement) =>
    h("div", { class: "field", role: "group", "aria-label": label }, h("span", {}, label), content);
  const element = menu(
    "Share",
    h("button", { class: "primary", onclick: () => copy(() => address(app, { theme: "" })) }, "Copy link"),
    group(
      "Copy HTML for slides and course pages",
      h(
        "div",
        { class: "buttons" },
        copier("With controls", () => embedding(app, "view")),
        copier("Figure only", () => embedding(app, "figure")),
      ),
    ),
    group("Save", files),
    task.element,
  );
  const finishing = new MutationObserver(listFiles);
  element.addEventListener("toggle", () => {
    finishing.disconnect();
    if (task.element.ariaBusy !== "true") task.clear();
    // The buttons would keep old results alive.
    if (!element.open) return fill(files);
    finishing.observe(stage, { subtree: true, attributeFilter: ["aria-busy"] });
    listFiles();
  });
  return element;
}
