import type { Attempt, CallOptions, Complex, Format, LabMethods, NumberLine, Score } from "../../module/lab";
import type { App } from "../app";
import { type Child, h } from "../dom";
import type { State } from "../state";
import { withMinus } from "../text";
import type { ExhibitName } from "./settings";

/** How many operands the tour's surveys draw. */
export const samples = 20_000;

export interface Lesson {
  /** Its name among the others. */
  label: string;
  title: Child;
  schemes: string[];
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

function only<T>([first]: T[]): T {
  if (!first) throw new Error("the lab gave no result");
  return first;
}

export const p = (...children: Child[]) => h("p", {}, children);
export const code = (text: string) => h("code", {}, text);

/** A figure from the lab, in a sentence. */
export const figure = (text: string) => h("b", { class: "computed" }, withMinus(text));

/** A complex result, in a sentence. */
export function complex({ re, im }: Complex): HTMLElement {
  if (re.text === "nan" && im.text === "nan") return figure("NaN");
  return figure(`${re.text} ${im.text.startsWith("-") ? "−" : "+"} ${im.text.replace(/^-/, "")}i`);
}
