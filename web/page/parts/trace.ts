import type { Aside, Attempt, Step } from "../../module/lab";
import { type App, linkTo } from "../app";
import { type Child, h } from "../dom";
import { roundoffs, sentence } from "../text";
import { isReal, markedDigits, verdictTag } from "./classes";

function asideRow({ source, text }: Aside): HTMLElement {
  return h("li", { class: "aside" }, source && [h("code", {}, source), " · "], text);
}

/** Only a formula's operations have true values. */
function againstTruth({ true: truth, error, finer }: Step): Child {
  if (!truth) return undefined;
  const distance = error === 0 ? "no error" : error !== undefined && `${roundoffs(error)} roundoffs off`;
  return h(
    "span",
    { class: "digits against-truth" },
    "true ",
    h("span", { title: truth.hex }, finer?.true ?? truth.text),
    distance && [" ", h("small", {}, `· ${distance}`)],
  );
}

function stepRows(step: Step): Child {
  return [
    step.before?.map(asideRow),
    h(
      "li",
      { class: step.culprit ? "culprit" : step.event && "event" },
      h("code", {}, step.name && `${step.name} = `, step.source),
      h(
        "span",
        { class: "digits" },
        step.values && h("span", { class: "operation" }, `${step.values} = `),
        h("b", { title: step.result.hex }, step.finer?.result ?? step.result.text),
      ),
      againstTruth(step),
      step.event && h("p", {}, h("b", {}, step.event, step.culprit && ", the cause"), step.note && ` · ${step.note}`),
    ),
  ];
}

/** What an attempt gave, and the verdict on it. */
export function findings(attempt: Attempt): Child {
  const { result, re, im, cause, diagnosis } = attempt;
  const value = isReal(result) ? markedDigits(re) : ["(", markedDigits(re), ", ", markedDigits(im), ")"];
  return [
    h(
      "p",
      { class: "outcome" },
      h("code", { title: result.hex }, value),
      h("span", {}, verdictTag(attempt)),
      cause && h("b", { class: "cause" }, cause),
    ),
    h("p", { class: "diagnosis" }, sentence(diagnosis)),
  ];
}

/** An attempt's operations. `under` names its arithmetic, where that tells it from another's. */
export function trace(app: App, attempt: Attempt, under?: string): Child {
  const { name } = attempt;
  const { kind } = app.reading;
  const rows = [attempt.trace?.map(stepRows) ?? [], attempt.after?.map(asideRow) ?? []].flat();
  const isWhole = kind === "function" && (name === "precise" || name === "fast");
  return [
    h("h2", {}, h("code", {}, name), under ? ` under ${under}` : rows.length > 0 && " step by step"),
    findings(attempt),
    rows.length > 0 && h("ol", { class: "steps" }, rows),
    isWhole && h("p", { class: "caption" }, "It is one call of Argand’s own function, so it has no steps to show."),
    kind === "division" &&
      h("p", { class: "caption" }, linkTo(app.store, { view: "libraries", search: name }, "About this scheme")),
  ];
}
