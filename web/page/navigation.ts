import { type App, linkTo, type Part } from "./app";
import { fill, h } from "./dom";
import { viewNames } from "./state";
import { lessonStart } from "./tour/settings";
import { sections, views } from "./views";

/** The links to the views, by section. On a narrow screen they fold away behind a button. */
export function navigation(app: App): Part {
  const tabs = viewNames.map((view) => ({
    view,
    link: linkTo(app.store, view === "tour" ? lessonStart("numbers") : { view }, views[view].title),
  }));
  const groups = sections.map((section) => {
    const links = tabs.filter(({ view }) => views[view].section === section).map(({ link }) => link);
    return (
      links.length > 0 &&
      h("div", { role: "group", "aria-label": section }, h("small", { "aria-hidden": "true" }, section), links)
    );
  });
  const unfold = (open: boolean) => {
    opener.ariaExpanded = String(open);
  };
  const opener = h("button", { "aria-expanded": "false", onclick: () => unfold(opener.ariaExpanded === "false") });
  const element = h(
    "nav",
    { "aria-label": "Views" },
    opener,
    h("div", { class: "sections", onclick: () => unfold(false) }, groups),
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
      for (const { view, link } of tabs) link.ariaCurrent = view === state.view ? "page" : null;
      fill(opener, views[state.view].title);
      opener.ariaLabel = `${views[state.view].title}: choose another view`;
    },
  };
}
