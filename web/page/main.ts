import { spawnLab } from "../module/lab";
import type { App, Part } from "./app";
import { fill, h, problem } from "./dom";
import { header } from "./header";
import { withOwnArithmetics } from "./libraries";
import { notices } from "./notices";
import { applyClassColours } from "./parts/classes";
import { embedFooter } from "./share/embed";
import type { State, ViewName } from "./state";
import { Store } from "./store";
import { Theme } from "./theme";
import { views } from "./views";

/** Shows the state's view in `stage`. A view is made when first needed and then kept, with its results. */
function viewSwitch(app: App, stage: HTMLElement): (state: State) => void {
  const made = new Map<ViewName, Part>();
  let current: Part | undefined;
  let visit = new AbortController();
  return (state) => {
    const view = made.get(state.view) ?? views[state.view].make(app);
    made.set(state.view, view);
    if (view !== current) {
      visit.abort();
      visit = new AbortController();
      fill(stage, view.element);
      document.title = `${views[state.view].title} · Argand`;
      if (current) {
        scrollTo(0, 0);
        // The link that was followed may have gone with its view, or been folded away. Framed, the focus is the host's.
        const focused = document.activeElement;
        const lost = focused === document.body || !focused?.checkVisibility();
        if (lost && document.hasFocus()) stage.focus({ preventScroll: true });
      }
      current = view;
    }
    view.show(state, visit.signal);
  };
}

async function start(stage: HTMLElement): Promise<never> {
  const lab = withOwnArithmetics(spawnLab());
  const store = new Store();
  const theme = new Theme(store.state.theme);
  document.documentElement.dataset.embed = store.state.embed;
  let asked = store.state.device;
  const [device, catalogue, legend] = await Promise.all([
    lab.call("open", { device: asked }),
    lab.call("catalogue", {}),
    lab.call("legend", { format: store.state.format }),
  ]);
  applyClassColours(legend);
  const app: App = { lab, store, catalogue, device, dark: theme.dark, runningSource: "" };
  const frame = [header(app, theme, stage), notices(app), embedFooter(app)] as const;
  document.querySelector("header")?.replaceWith(frame[0].element, frame[1].element);
  stage.after(frame[2].element);
  const showView = viewSwitch(app, stage);
  const always = new AbortController().signal;

  async function show(): Promise<void> {
    if (store.state.device !== asked) {
      asked = store.state.device;
      app.device = await lab.call("open", { device: asked });
    }
    app.dark = theme.dark;
    for (const part of frame) part.show(store.state, always);
    showView(store.state);
  }
  store.addEventListener("change", show);
  theme.addEventListener("change", show);
  await show();
  // This ends only by a failure, when the lab does.
  for (;;) {
    app.device = await lab.call("replacement", {});
    await show();
  }
}

const stage = document.querySelector("main") ?? document.body;
start(stage).catch((failure: Error) => {
  const reload = h("button", { onclick: () => location.reload() }, "Reload, with these settings");
  fill(stage, h("h1", {}, "The lab has stopped"), problem(failure), reload);
  throw failure;
});
