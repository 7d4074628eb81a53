import { spawnLab } from "../module/lab";
import type { App, Part } from "./app";
import { fill, h, problem } from "./dom";
import { header, viewTitles } from "./header";
import { notices } from "./notices";
import { applyClassColours } from "./parts/classes";
import type { State, ViewName } from "./state";
import { Store } from "./store";
import { Theme } from "./theme";
import { auditView } from "./views/audit";
import { censusView } from "./views/census";
import { editorView } from "./views/editor";
import { inspectorView } from "./views/inspector";
import { mapsView } from "./views/maps";
import { schemesView } from "./views/schemes";
import { surveyView } from "./views/survey";

const viewMakers: Record<ViewName, (app: App) => Part> = {
  maps: mapsView,
  inspector: inspectorView,
  survey: surveyView,
  census: censusView,
  audit: auditView,
  schemes: schemesView,
  editor: editorView,
};

/** Shows the state's view in `stage`. A view is made when first needed and then kept, with its results. */
function viewSwitch(app: App, stage: HTMLElement): (state: State) => void {
  const views = new Map<ViewName, Part>();
  let current: Part | undefined;
  let visit = new AbortController();
  return (state) => {
    const view = views.get(state.view) ?? viewMakers[state.view](app);
    views.set(state.view, view);
    if (view !== current) {
      visit.abort();
      visit = new AbortController();
      fill(stage, view.element);
      document.title = `${viewTitles[state.view]} · Argand`;
      if (current) {
        scrollTo(0, 0);
        if (document.activeElement === document.body) stage.focus({ preventScroll: true });
      }
      current = view;
    }
    view.show(state, visit.signal);
  };
}

async function start(stage: HTMLElement): Promise<never> {
  const lab = spawnLab();
  const store = new Store();
  const theme = new Theme();
  let asked = store.state.device;
  const [device, catalogue, legend] = await Promise.all([
    lab.call("open", { device: asked }),
    lab.call("catalogue", {}),
    lab.call("legend", { format: store.state.format }),
  ]);
  applyClassColours(legend);
  const app: App = { lab, store, catalogue, device, dark: theme.dark, runningSource: "" };
  const frame = [header(app, theme), notices(app)];
  document.querySelector("header")?.replaceWith(...frame.map((part) => part.element));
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
  throw new Error(await lab.ended);
}

const stage = document.querySelector("main") ?? document.body;
start(stage).catch((failure: Error) => {
  const reload = h("button", { onclick: () => location.reload() }, "Reload, with these settings");
  fill(stage, h("h1", {}, "The lab has stopped"), problem(failure), reload);
  throw failure;
});
