import { spawnLab } from "../module/lab";
import type { App } from "./app";
import { fill, h, problem } from "./dom";
import { header } from "./header";
import { withOwnArithmetics } from "./libraries";
import { viewChooser } from "./navigation";
import { notices } from "./notices";
import { applyClassColours } from "./parts/classes";
import { Places } from "./places";
import { embedFooter } from "./share/embed";
import { Store } from "./store";
import { subjectBar } from "./subject/bar";
import { subjectOf } from "./subject/choice";
import { Theme } from "./theme";
import { viewSwitch } from "./view-switch";

async function start(stage: HTMLElement): Promise<never> {
  const lab = withOwnArithmetics(spawnLab());
  const store = new Store();
  const places = new Places(store);
  const theme = new Theme(store.state.theme);
  document.documentElement.dataset.embed = store.state.embed;
  let asked = { device: store.state.device, subject: JSON.stringify(subjectOf(store.state)) };
  const [device, catalogue, legend, reading] = await Promise.all([
    lab.call("open", { device: asked.device }),
    lab.call("catalogue", {}),
    lab.call("legend", { format: store.state.format }),
    lab.call("read", subjectOf(store.state)),
  ]);
  applyClassColours(legend);
  const app: App = { lab, store, catalogue, device, reading, dark: theme.dark };
  const above = [header(app, theme, stage), notices(app), subjectBar(app), viewChooser(app)];
  const footer = embedFooter(app);
  document.querySelector("header")?.replaceWith(...above.map((part) => part.element));
  stage.after(footer.element);
  const showView = viewSwitch(app, stage);
  const always = new AbortController().signal;
  let isCatchingUp = false;

  /** Has the lab follow the state, which may change again meanwhile, and then shows it. */
  async function show(): Promise<void> {
    if (isCatchingUp) return;
    for (;;) {
      const { state } = store;
      const wanted = { device: state.device, subject: JSON.stringify(subjectOf(state)) };
      isCatchingUp = wanted.device !== asked.device || wanted.subject !== asked.subject;
      stage.ariaBusy = isCatchingUp ? "true" : null;
      if (!isCatchingUp) break;
      if (wanted.device !== asked.device) app.device = await lab.call("open", { device: wanted.device });
      app.reading = await lab.call("read", subjectOf(state));
      asked = wanted;
    }
    app.dark = theme.dark;
    for (const part of [...above, footer]) part.show(store.state, always);
    showView(store.state);
    places.restore();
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
