import type { Device } from "../module/lab";
import { type App, linkTo, type Part } from "./app";
import { fill, h } from "./dom";
import { menu, segmented } from "./parts/controls";
import { type ViewName, viewNames } from "./state";
import type { Theme } from "./theme";

export const viewTitles: Record<ViewName, string> = {
  maps: "Maps",
  inspector: "Inspector",
  survey: "Survey",
  census: "Census",
  audit: "Audit",
  schemes: "Schemes",
  editor: "Editor",
};

function describe({ adapter }: Device): { kind: string; label: string; meaning: string } {
  if (!adapter) {
    return {
      kind: "cpu",
      label: "CPU · WebAssembly",
      meaning: "Everything is computed by Go in WebAssembly, on one core.",
    };
  }
  if (adapter.software) {
    return {
      kind: "software",
      label: `Software WebGPU · ${adapter.name}`,
      meaning: "This WebGPU adapter is a program that runs on the CPU. A real GPU gives the same bits, far sooner.",
    };
  }
  return { kind: "gpu", label: `WebGPU · ${adapter.name}`, meaning: "Maps and rankings are computed on this GPU." };
}

export function header(app: App, theme: Theme): Part {
  const tabs = viewNames.map((view) => ({ view, link: linkTo(app.store, { view }, viewTitles[view]) }));
  const adapter = h("span", { class: "adapter" });
  const meaning = h("p");
  const choice = segmented(app, "device", "Compute with", { auto: "WebGPU if there is one", cpu: "the CPU" });
  const themeButton = h("button", {
    class: "theme",
    "aria-label": "Dark colours",
    onclick: () => theme.set(!theme.dark),
  });
  return {
    element: h(
      "header",
      {},
      h("a", { class: "wordmark", href: "#v=1" }, h("img", { src: "icon.svg", alt: "" }), "Argand"),
      h(
        "nav",
        { "aria-label": "Views" },
        tabs.map((tab) => tab.link),
      ),
      h("div", { class: "status" }, menu(adapter, meaning, choice.element), themeButton),
    ),
    show(state, visit) {
      for (const { view, link } of tabs) link.ariaCurrent = view === state.view ? "page" : null;
      const device = describe(app.device);
      adapter.dataset.kind = device.kind;
      fill(adapter, device.label);
      fill(meaning, device.meaning);
      themeButton.ariaPressed = String(theme.dark);
      choice.show(state, visit);
    },
  };
}
