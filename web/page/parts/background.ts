import { type App, linkTo } from "../app";
import { fill, h } from "../dom";
import { type Shelved, shelf } from "./job";

const endings = { waiting: "", running: "", stopped: "is stopped", done: "is done", failed: "has failed" };

/** Lists the long work that is out of sight, each with a link to its own settings, until the user has seen how it ended. */
export function backgroundWork({ store }: App): HTMLElement {
  const list = h("ul", { class: "background", "aria-label": "Work behind this view", hidden: true });
  const lines = new Map<Shelved, { element: HTMLElement; update(): void }>();

  function line(entry: Shelved) {
    const { job, title, settings } = entry;
    const bar = h("progress", { "aria-label": title });
    const [words, ending] = [h("span"), h("b", { "aria-live": "polite" })];
    const press = () => (job.phase === "running" ? job.stop("stopped") : shelf.mark(entry, { isNews: false }));
    const button = h("button", { onclick: press });
    let phase: string | undefined;
    const update = () => {
      const isRunning = job.phase === "running";
      if (job.share !== undefined) bar.value = job.share;
      fill(words, isRunning && job.progress);
      if (phase === job.phase) return;
      phase = job.phase;
      bar.hidden = !isRunning;
      fill(ending, endings[job.phase]);
      fill(button, isRunning ? "Stop" : "Dismiss");
      button.ariaLabel = `${button.textContent}: ${title}`;
    };
    const element = h("li", {}, linkTo(store, settings, title), ending, bar, words, button);
    list.append(element);
    return { element, update };
  }

  shelf.addEventListener("change", () => {
    const news = shelf.entries.filter((entry) => entry.isNews);
    for (const [entry, { element }] of lines) if (!news.includes(entry) && lines.delete(entry)) element.remove();
    for (const entry of news) if (!lines.has(entry)) lines.set(entry, line(entry));
    for (const { update } of lines.values()) update();
    list.hidden = news.length === 0;
  });
  return list;
}
