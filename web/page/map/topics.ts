import { type App, chosenSchemes } from "../app";
import { arithmeticNamed } from "../formats";
import { arithmeticFor, chosenArithmetic } from "../libraries";
import { byline } from "../parts/scheme-picker";
import type { State } from "../state";
import { axesOf } from "./axes";
import type { Topic } from "./panel";

const longestTitle = 20;

/** A candidate's name, a title that is short enough to head a picture, and what that title stands for. */
export interface Heading {
  name: string;
  title: string;
  byline: string;
}

/** The subject's candidates. A function's own come last, as the correct quotient does among the schemes. */
export function headings({ reading: { candidates, kind, subject } }: App): Heading[] {
  const own: Record<string, string> = {
    formula: subject.subject ?? "",
    precise: "as Argand computes it",
    fast: "the adapter’s built-in functions",
    textbook: "as a first course states it",
  };
  const all = candidates.map(({ name }) => {
    const place = subject.also?.indexOf(name) ?? -1;
    if (place < 0) return { name, title: name, byline: own[name] ?? "" };
    const numbered = `rewrite ${place + 1}`;
    return name.length > longestTitle
      ? { name, title: numbered, byline: name }
      : { name, title: name, byline: numbered };
  });
  if (kind !== "function") return all;
  const isRewrite = ({ name }: Heading) => subject.also?.includes(name);
  return [...all.filter(isRewrite), ...all.filter((each) => !isRewrite(each)).reverse()];
}

export function titleOf(app: App, candidate: string): string {
  return headings(app).find(({ name }) => name === candidate)?.title ?? candidate;
}

/** The scheme that does a subject's "/", if any, and the arithmetic. */
export function methodOf(app: App, state: State): Pick<Topic, "scheme"> & Pick<State, "arithmetic"> {
  const [scheme = ""] = chosenSchemes(app, state);
  return { scheme, arithmetic: arithmeticFor(app, scheme, state) };
}

/** Makes a map of errors the difference that the state asks for, if it asks for one. */
function compared(app: App, topic: Topic, { against, arithmetic }: State): Topic {
  if (!against) return topic;
  const { scheme, candidate } = topic;
  const otherArithmetic = arithmeticNamed(against);
  if (otherArithmetic) {
    const second = { scheme, candidate, arithmetic: otherArithmetic };
    return { ...topic, against: second, byline: `first ${topic.arithmetic}, second ${against}` };
  }
  const second = candidate
    ? { scheme, candidate: against, arithmetic: topic.arithmetic }
    : { scheme: against, arithmetic: chosenArithmetic(arithmetic) };
  return { ...topic, against: second, byline: `first ${topic.title}, second ${titleOf(app, against)}` };
}

/** The maps of a state: one for each scheme, or one or two for each candidate. */
export function topicsOf(app: App, state: State): Topic[] {
  if (app.reading.kind === "division") {
    return chosenSchemes(app, state).map((scheme) => {
      const arithmetic = arithmeticFor(app, scheme, state);
      return compared(app, { scheme, arithmetic, title: scheme, byline: byline(app, scheme) }, state);
    });
  }
  const { picture } = axesOf(app, state);
  return headings(app).flatMap(({ name, title, byline }) => {
    const topic = { ...methodOf(app, state), candidate: name, title, byline };
    if (picture === "values") return { ...topic, values: true };
    if (picture !== "both") return compared(app, topic, state);
    return [
      { ...topic, values: true, byline: `values · ${byline}` },
      compared(app, { ...topic, byline: "errors" }, state),
    ];
  });
}
