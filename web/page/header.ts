import { type App, compose, type Part } from "./app";
import { whereItComputes } from "./device";
import { fill, h } from "./dom";
import { navigation } from "./navigation";
import { backgroundWork } from "./parts/background";
import { menu, segmented } from "./parts/controls";
import { shareMenu } from "./share/menu";
import type { Theme } from "./theme";

export function header(app: App, theme: Theme, stage: HTMLElement): Part {
  const tabs = navigation(app);
  const adapter = h("span", { class: "adapter" });
  const meaning = h("p");
  const choice = segmented(app, "device", "Compute with", { auto: "WebGPU if there is one", cpu: "the CPU" });
  const themeButton = h("button", {
    class: "theme",
    "aria-label": "Dark colours",
    onclick: () => theme.set(!theme.dark),
  });
  const element = h(
    "header",
    {},
    // A link would do this through the address's fragment, which holds the state.
    h("button", { class: "skip", onclick: () => stage.focus() }, "Skip to the view"),
    h("a", { class: "wordmark", href: "#v=2" }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Argand")),
    tabs.element,
    h("div", { class: "status" }, menu(adapter, meaning, choice.element), shareMenu(app, stage), themeButton),
    backgroundWork(app),
  );
  return compose(element, [tabs, choice], () => {
    const device = whereItComputes(app.device);
    adapter.classList.toggle("real", app.device.adapter?.software === false);
    fill(adapter, h("b", {}, device.kind), " ", h("small", {}, device.name));
    fill(meaning, h("b", {}, `${device.name}. `), device.meaning);
    themeButton.ariaPressed = String(theme.dark);
  });
}
