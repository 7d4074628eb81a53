import { type App, compose, linkTo, type Part, requestKey } from "../app";
import { type Child, h } from "../dom";
import { oneOf } from "../parts/one-of";
import { Task } from "../parts/task";
import type { State } from "../state";
import { cancellation, gpu, rounding } from "../tour/accuracy-lessons";
import { conditioning, cuts, expm1, quadratic } from "../tour/formula-lessons";
import { type Lesson, p, Questions, type Script } from "../tour/lesson";
import { derivative, summation } from "../tour/method-lessons";
import { numbers, overflow, scaling, smith, underflow } from "../tour/range-lessons";
import { chapters, type LessonName, lessonNames, lessonSettings, lessonStart } from "../tour/settings";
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
  quadratic,
  expm1,
  conditioning,
  cuts,
  derivative,
  summation,
};

const neighbour = (name: LessonName, direction: number) => lessonNames[lessonNames.indexOf(name) + direction];

/** These use the arrow keys themselves. */
const takesArrows = "input, select, textarea, .scroller, [role=toolbar], [role=application]";

function scriptPart(app: App, script: Script, act: (changes: Partial<State>, label: string) => Child): Part {
  const answer = new Task();
  const details = h("details", { ontoggle: () => reveal() }, h("summary", {}, "Show the answer"), answer.element);
  let visit: AbortSignal | undefined;
  function reveal(): void {
    if (!details.open || visit?.aborted) return;
    answer.want(requestKey(app, "answer"), visit, async (options) => {
      const words = await script.answer(new Questions(app, options));
      const paragraph = p(words, script.proof && [" ", act(script.proof, "Show it in the lab"), "."]);
      paragraph.className = "answer";
      return paragraph;
    });
  }
  answer.element.ariaLive = "polite";
  const element = h(
    "div",
    {},
    h("div", { class: "prose" }, script.text),
    h("div", { class: "predict" }, h("h2", {}, "Predict"), p(script.question), details),
    h("h2", {}, "Try"),
    h(
      "ul",
      { class: "tries" },
      script.tries.map(([label, changes, remark]) => h("li", {}, p(act(changes, label), remark))),
    ),
  );
  return compose(element, [], (_, current) => {
    visit = current;
    reveal();
  });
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
      : linkTo(app.store, { ...lessonSettings.quadratic, view: "inspect" }, "Study a formula of your own →"),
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
  let script: Part | undefined;
  return compose(element, [], (state, visit) => {
    words.want(requestKey(app, name), visit, async (options) => {
      const taught = await lesson.teach(new Questions(app, options));
      options.signal.throwIfAborted();
      script = scriptPart(app, taught, act);
      script.show(app.store.state, visit);
      return script.element;
    });
    script?.show(state, visit);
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
    "div",
    { class: "contents", role: "group", "aria-label": "Lessons" },
    Object.entries<readonly LessonName[]>(chapters).map(([title, names]) => [
      h("p", { "aria-hidden": "true" }, title),
      h(
        "ol",
        { "aria-label": title },
        links.filter(({ name }) => names.includes(name)).map(({ link }) => h("li", {}, link)),
      ),
    ]),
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
