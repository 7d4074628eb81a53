import { type App, linkTo, type Part } from "./app";
import { fill, h } from "./dom";
import { type State, viewNames } from "./state";
import { lessonStart } from "./tour/settings";
import { tabNames, views } from "./views";

const viewsIn = (tab: string) => viewNames.filter((view) => views[view].tab === tab);

/** The tabs. Each leads to the view that it showed last, if that takes the subject. On a narrow screen they fold away behind a button. */
export function navigation(app: App): Part {
  const tabs = tabNames.map((name) => {
    const changes: Partial<State> = name === "Tour" ? lessonStart("numbers") : { view: viewsIn(name)[0] };
    return { name, changes, link: linkTo(app.store, changes, name) };
  });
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
    show({ view, lesson, subject }) {
      const { tab } = views[view];
      for (const { name, changes, link } of tabs) {
        link.ariaCurrent = name === tab ? "page" : null;
        if (name === tab) Object.assign(changes, view === "tour" ? lessonStart(lesson) : { view });
        else if (subject && changes.view && views[changes.view].fixedSubject) changes.view = viewsIn(name)[0];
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
