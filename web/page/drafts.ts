import { fromLink, toLink } from "./link";
import { initial, type State } from "./state";

const mostDrafts = 12;
const mostLostInARevision = 40;

/** Text that this browser keeps from one visit to the next. A frame, or a full disk, may refuse; the address still has it. */
export const kept = {
  get(key: string): string {
    try {
      return localStorage.getItem(`argand.${key}`) ?? "";
    } catch {
      return "";
    }
  },
  set(key: string, text: string): void {
    try {
      localStorage.setItem(`argand.${key}`, text);
    } catch {}
  },
};

/** Some fields of the state, as the user has written them. They are kept as links, so they outlast a change of version. */
export class Drafts<Field extends keyof State> {
  constructor(
    readonly key: string,
    readonly fields: [text: Field, ...settings: Field[]],
  ) {}

  /** The newest first. */
  get all(): Pick<State, Field>[] {
    const links = kept.get(this.key).split("\n").filter(Boolean);
    return links.map((link) => this.#picked(fromLink(link).state));
  }

  /** Keeps a draft, in place of any with the same text, and of the one that it was made from, if that is given. */
  keep(state: Pick<State, Field>, replaced = state): void {
    const [text] = this.fields;
    const others = this.all.filter((other) => other[text] !== state[text] && other[text] !== replaced[text]);
    const links = [state, ...others]
      .slice(0, mostDrafts)
      .map((draft) => toLink({ ...initial, ...this.#picked(draft) }));
    kept.set(this.key, links.join("\n"));
  }

  #picked(state: Pick<State, Field>): Pick<State, Field> {
    return Object.fromEntries(this.fields.map((field) => [field, state[field]])) as Pick<State, Field>;
  }
}

/** Whether a text is an earlier one with a change in one place, and not something else that was typed or pasted over it. */
export function isRevision(earlier: string, later: string): boolean {
  const most = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  while (head < most && earlier[head] === later[head]) head++;
  while (head + tail < most && earlier.at(-1 - tail) === later.at(-1 - tail)) tail++;
  const lost = earlier.length - head - tail;
  return lost <= Math.min(earlier.length / 2, mostLostInARevision);
}
