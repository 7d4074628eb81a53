import { type App, linkTo, type Part } from "./app";
import { fallbackNote } from "./device";
import { fill, h, problem } from "./dom";
import { userScheme } from "./state";

const mostComplaints = 4;

/** What the reader must know on every view: a broken link, a missing GPU, a scheme that has not been run. */
export function notices(app: App): Part {
  const element = h("aside", { class: "notices", "aria-label": "Notices" });
  return {
    element,
    show(state) {
      const waiting = state.schemes.includes(userScheme) && !app.runningSource && state.view !== "editor";
      fill(
        element,
        app.store.complaints.slice(0, mostComplaints).map(problem),
        // When the page is embedded, its footer names the device.
        app.device.fallback && !state.embed && fallbackNote(app.device),
        waiting &&
          h(
            "p",
            { class: "note" },
            "This link carries a scheme written in Go. It is left out until you ",
            linkTo(app.store, { view: "editor" }, "read it and click Run"),
            ".",
          ),
      );
    },
  };
}
