import type { Subject } from "../../module/lab";
import { initial, type State } from "../state";
import { views } from "../views";

/** What the state's view studies. */
export function subjectOf({ view, subject, real, also, tier }: State): Subject {
  return subject && !views[view].fixedSubject ? { subject, real, also, tier } : {};
}

/** The changes that take up another subject. What is about the last one's candidates or axes goes; ranges and values stay. */
export function choosing({ view }: State, subject: string): Partial<State> {
  const { real, also, detail, against, map, picture, vary, viewport } = initial;
  const fresh = { subject, real, also, detail, against, map, picture, vary, viewport };
  return subject && views[view].fixedSubject ? { ...fresh, view: "map" } : fresh;
}
