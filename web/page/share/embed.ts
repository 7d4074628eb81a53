import type { App, Part } from "../app";
import { whereItComputes } from "../device";
import { fill, h } from "../dom";

/** What stands for the header when the page is framed by another: where it computes, and the way to the whole lab. */
export function embedFooter(app: App): Part {
  const device = h("span");
  const link = h("a", { target: "_blank" }, "Open in Argand");
  return {
    element: h("footer", {}, device, link),
    show(state) {
      document.documentElement.dataset.embed = state.embed;
      link.href = app.store.link({ embed: "", theme: "" });
      const { kind, name } = whereItComputes(app.device);
      fill(device, `${kind} · ${name}`);
    },
  };
}
