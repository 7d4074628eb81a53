import type {
  Attempt,
  Budget,
  CallOptions,
  Complex,
  Derivatives,
  Explanation,
  Format,
  LabMethods,
  NumberLine,
  Score,
  Sums,
} from "../../module/lab";
import type { App } from "../app";
import { type Child, h } from "../dom";
import type { State } from "../state";
import { roundoffs, withMinus } from "../text";
import type { ExhibitName } from "./settings";

/** How many operands the tour's surveys draw. */
export const samples = 20_000;

export interface Lesson {
  /** Its name among the others. */
  label: string;
  title: Child;
  /** Those of a lesson on division. */
  schemes?: string[];
  /** What can be shown beside the text. */
  exhibits: ExhibitName[];
  /** The formats on offer; all, if absent. */
  formats?: readonly Format[];
  teach(ask: Questions): Promise<Script>;
}

/** What a lesson says. Its figures are of its own examples, so it stays true however the reader changes the lab. */
export interface Script {
  text: Child;
  question: Child;
  answer(ask: Questions): Promise<Child>;
  /** The changes to the lesson's beginning that show the answer. */
  proof?: Partial<State>;
  /** Each has a link, which makes its changes to the lesson's beginning, and a remark to follow that. */
  tries: [link: string, changes: Partial<State>, remark: Child][];
}

export type Division = Pick<State, "format" | "dividend" | "divisor"> & Partial<Pick<State, "arithmetic">>;

/** A formula and its rewrites at a point. */
export type Problem = Pick<State, "subject" | "real" | "also" | "at" | "format">;

/** What a lesson asks of the lab. */
export class Questions {
  constructor(
    readonly app: App,
    readonly options: Omit<CallOptions, "attachment">,
  ) {}

  numbers(format: Format): Promise<NumberLine> {
    return this.app.lab.call("numbers", { format }, this.options);
  }

  async divide(scheme: string, division: Division): Promise<Attempt & { exact: Complex }> {
    const { format, arithmetic, dividend, divisor } = division;
    const request = { format, arithmetic, dividend, divisor, schemes: [scheme] };
    const { schemes, exact } = await this.app.lab.call("explain", request, this.options);
    return { ...only(schemes), exact };
  }

  /** Works a problem under its formula, or under one of its rewrites. */
  async work(problem: Problem, candidate = "formula"): Promise<Attempt & Pick<Explanation, "exact" | "condition">> {
    const { subject, real, also, format, at } = problem;
    const request = { subject, real, also, format, arguments: at, noRewrites: true };
    const { schemes, exact, condition } = await this.app.lab.call("explain", request, this.options);
    return { ...only(schemes.filter(({ name }) => name === candidate)), exact, condition };
  }

  budget({ subject, also, format, at }: Omit<Problem, "real">): Promise<Budget> {
    return this.app.lab.call("budget", { formula: subject, also, format, arguments: at }, this.options);
  }

  derivatives({ subject, format, at }: Pick<Problem, "subject" | "format" | "at">): Promise<Derivatives> {
    return this.app.lab.call("derivatives", { formula: subject, format, x: at.x ?? "" }, this.options);
  }

  sums({ terms, format }: Pick<State, "terms" | "format">): Promise<Sums> {
    return this.app.lab.call("sums", { terms, format }, this.options);
  }

  /** Surveys in f32, on the operands that the ranking shows. */
  async survey(scheme: string, distribution: string): Promise<Score> {
    const request = surveyOf({ format: "f32", arithmetic: "ieee", distribution }, [scheme]);
    return only((await this.app.lab.call("survey", request, this.options)).schemes);
  }
}

export function surveyOf(
  { format, arithmetic, distribution }: Pick<State, "format" | "arithmetic" | "distribution">,
  schemes: string[],
): LabMethods["survey"]["request"] {
  return { format, arithmetic, distribution, schemes, samples, seed: "1" };
}

export function only<T>([first]: T[]): T {
  if (!first) throw new Error("the lab gave no result");
  return first;
}

/** A paragraph. A line may break after any formula, so the mark that follows one is tied to it. */
export function p(...children: Child[]): HTMLElement {
  const paragraph = h("p", {}, children);
  for (const formula of paragraph.querySelectorAll("math")) {
    const after = formula.nextSibling;
    if (!(after instanceof Text) || !/^[,.:?]/.test(after.data)) continue;
    after.splitText(1).before(h("span", { class: "tied" }, formula.cloneNode(true), after.data));
    formula.remove();
    after.remove();
  }
  return paragraph;
}

export const code = (text: string) => h("code", {}, text);

/** A figure from the lab, in a sentence. */
export const figure = (text: string) => h("b", { class: "computed" }, withMinus(text));

/** An error in roundoffs, or a condition number, in a sentence. */
export const size = (value: number | null | undefined) => figure(roundoffs(value ?? null));

/** A complex result, in a sentence. */
export function complex({ re, im }: Complex): HTMLElement {
  if (re.text === "nan" && im.text === "nan") return figure("NaN");
  return figure(`${re.text} ${im.text.startsWith("-") ? "−" : "+"} ${im.text.replace(/^-/, "")}i`);
}
