import { type App, isRunning, linkTo, type Part } from "./app";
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
      const waiting = [...state.schemes, state.slash].includes(userScheme) && !isRunning(app, state) && !state.drawer;
      fill(
        element,
        app.store.complaints.slice(0, mostComplaints).map(problem),
        // When the page is embedded, its footer names the device.
        app.device.fallback && !state.embed && fallbackNote(app.device),
        waiting &&
          h(
            "p",
            { class: "note" },
            "A scheme here is written in Go, and its text has not been run as it stands. It is left out until you ",
            linkTo(app.store, { drawer: "editor" }, "read it and click Run"),
            ".",
          ),
      );
    },
  };
}
