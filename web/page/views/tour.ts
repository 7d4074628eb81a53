import { type App, compose, linkTo, type Part, requestKey } from "../app";
import { type Child, h } from "../dom";
import { oneOf } from "../parts/one-of";
import { Task } from "../parts/task";
import type { State } from "../state";
import { cancellation, gpu, rounding } from "../tour/accuracy-lessons";
import { type Lesson, Questions, type Script } from "../tour/lesson";
import { numbers, overflow, scaling, smith, underflow } from "../tour/range-lessons";
import { type LessonName, lessonNames, lessonStart } from "../tour/settings";
import { stage } from "../tour/stage";

const lessons: Record<LessonName, Lesson> = {
  numbers,
  overflow,
  smith,
  underflow,
  scaling,
  cancellation,
  gpu,
  rounding,
};

const neighbour = (name: LessonName, direction: number) => lessonNames[lessonNames.indexOf(name) + direction];

/** These use the arrow keys themselves. */
const takesArrows = "input, select, textarea, .scroller, [role=toolbar], [role=application]";

function scriptElement(app: App, script: Script, act: (changes: Partial<State>, label: string) => Child): HTMLElement {
  const answer = new Task();
  const ontoggle = () =>
    answer.want("answer", undefined, async (options) => {
      const words = await script.answer(new Questions(app, options));
      return h("p", { class: "answer" }, words, script.proof && [" ", act(script.proof, "Show it in the lab"), "."]);
    });
  answer.element.ariaLive = "polite";
  return h(
    "div",
    {},
    h("div", { class: "prose" }, script.text),
    h(
      "div",
      { class: "predict" },
      h("h2", {}, "Predict"),
      h("p", {}, script.question),
      h("details", { ontoggle }, h("summary", {}, "Show the answer"), answer.element),
    ),
    h("h2", {}, "Try"),
    h(
      "ul",
      { class: "tries" },
      script.tries.map(([label, changes, remark]) => h("li", {}, act(changes, label), remark)),
    ),
  );
}

function pager(app: App, name: LessonName): HTMLElement {
  const [before, after] = [neighbour(name, -1), neighbour(name, 1)];
  return h(
    "p",
    { class: "pager" },
    before && linkTo(app.store, lessonStart(before), `← ${lessons[before].label}`),
    linkTo(app.store, lessonStart(name), "Reset the lab"),
    after
      ? linkTo(app.store, lessonStart(after), `Next: ${lessons[after].label} →`)
      : linkTo(app.store, { view: "audit" }, "Audit your own numbers →"),
  );
}

function lessonPart(app: App, name: LessonName): Part {
  const lesson = lessons[name];
  const lab = stage(app, name, lesson);
  const words = new Task();
  const act = (changes: Partial<State>, label: string) => {
    const link = linkTo(app.store, { ...lessonStart(name), ...changes }, label);
    // On a narrow screen the lab is below the text.
    link.addEventListener("click", () => lab.element.querySelector(".toolbar")?.scrollIntoView({ block: "nearest" }));
    return link;
  };
  const element = h(
    "div",
    { class: "lesson", "data-lesson": name },
    h("article", {}, h("h1", { tabindex: -1 }, lesson.title), words.element),
    lab.element,
    pager(app, name),
  );
  return compose(element, [], (state, visit) => {
    words.want(requestKey(app, name), visit, async (options) =>
      scriptElement(app, await lesson.teach(new Questions(app, options)), act),
    );
    lab.show(state, visit);
  });
}

export function tourView(app: App): Part {
  const { store } = app;
  const links = lessonNames.map((name, i) => ({
    name,
    link: linkTo(store, lessonStart(name), h("b", {}, String(i + 1)), h("span", {}, lessons[name].label)),
  }));
  const current = oneOf(
    h("div"),
    (state) => state.lesson,
    (name) => lessonPart(app, name),
  );
  const contents = h(
    "ol",
    { class: "contents", "aria-label": "Lessons" },
    links.map(({ link }) => h("li", {}, link)),
  );

  addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const taken = event.target instanceof Element && event.target.closest(takesArrows);
    if (store.state.view !== "tour" || !direction || modified || taken) return;
    const next = neighbour(store.state.lesson, direction);
    if (next) store.go(lessonStart(next));
  });

  let shown: LessonName | undefined;
  return compose(h("div", { class: "tour" }, contents, current.element), [current], ({ lesson }) => {
    for (const { name, link } of links) link.ariaCurrent = name === lesson ? "step" : null;
    if (shown && shown !== lesson) {
      scrollTo(0, 0);
      current.element.querySelector("h1")?.focus({ preventScroll: true });
    }
    shown = lesson;
  });
}
