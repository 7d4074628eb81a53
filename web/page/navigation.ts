import { type App, linkTo, type Part } from "./app";
import { fill, h } from "./dom";
import { type State, viewNames } from "./state";
import { lessonSettings, lessonStart } from "./tour/settings";
import { tabNames, views } from "./views";

const viewsIn = (tab: string) => viewNames.filter((view) => views[view].tab === tab);

/** The changes that undo any lesson's settings, and bring back a state's. */
function withoutLesson(state: State): Partial<State> {
  const fields = Object.values(lessonSettings).flatMap(Object.keys);
  return Object.fromEntries(Object.entries(state).filter(([field]) => fields.includes(field)));
}

/** The tabs. Each leads to the view that it showed last, if that takes the subject. On a narrow screen they fold away behind a button. */
export function navigation(app: App): Part {
  /** While the Tour is open: the study that was open before it. */
  let resumed: Partial<State> = {};
  const tabs = tabNames.map((name) => {
    const own: Partial<State> = name === "Tour" ? lessonStart("numbers") : { view: viewsIn(name)[0] };
    return { name, own, link: linkTo(app.store, () => ({ ...resumed, ...own }), name) };
  });
  let before: State | undefined;
  const unfold = (open: boolean) => {
    opener.ariaExpanded = String(open);
  };
  const opener = h("button", { "aria-expanded": "false", onclick: () => unfold(opener.ariaExpanded === "false") });
  const links = tabs.map(({ link }) => link);
  const element = h(
    "nav",
    { "aria-label": "Tabs" },
    opener,
    h("div", { class: "tabs", onclick: () => unfold(false) }, links),
  );
  addEventListener("pointerdown", (event) => event.composedPath().includes(element) || unfold(false));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    unfold(false);
    opener.focus();
  });
  return {
    element,
    show(state) {
      const { view, lesson } = state;
      const { tab } = views[view];
      if (view !== "tour") before = state;
      resumed = view === "tour" && before ? withoutLesson(before) : {};
      const { subject } = { ...state, ...resumed };
      for (const { name, own, link } of tabs) {
        link.ariaCurrent = name === tab ? "page" : null;
        if (name === tab) Object.assign(own, view === "tour" ? lessonStart(lesson) : { view });
        else if (subject && own.view && views[own.view].fixedSubject) own.view = viewsIn(name)[0];
      }
      fill(opener, tab);
      opener.ariaLabel = `${tab}: choose another tab`;
    },
  };
}

/** The links to the views of a tab that has several. */
export function viewChooser({ store }: App): Part {
  const links = viewNames.map((view) => ({ view, link: linkTo(store, { view }, views[view].title) }));
  const element = h(
    "nav",
    { class: "studies", "aria-label": "Studies" },
    links.map(({ link }) => link),
  );
  return {
    element,
    show(state) {
      const shown = viewsIn(views[state.view].tab);
      element.hidden = shown.length < 2;
      for (const { view, link } of links) {
        link.hidden = !shown.includes(view);
        link.ariaCurrent = view === state.view ? "page" : null;
      }
    },
  };
}
