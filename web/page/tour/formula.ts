import { type App, compose, linkTo, type Part } from "../app";
import { fill, h, problem } from "../dom";
import { typeset } from "../mathml";
import { labelled } from "../parts/controls";
import { subjectOf } from "../subject/choice";

/** The tour has no subject bar, so this shows a lesson's formula, with links that take it to the other tabs. */
export function formulaLine(app: App): Part {
  const set = h("div", { class: "typeset", role: "group", "aria-label": "The formula", tabindex: 0 });
  const onward = h("p");
  return compose(h("div", { class: "studied" }, set, onward), [], () => {
    fill(set, typeset(app.reading.candidates[0]?.lines ?? []));
    if (!onward.hasChildNodes()) {
      const to = (view: "map" | "inspect" | "survey", tab: string) => linkTo(app.store, { view }, tab);
      fill(onward, "Take it to ", to("map", "Map"), ", ", to("inspect", "Inspect"), " or ", to("survey", "Rank"));
    }
  });
}

/** A box for the subject. What the lab cannot read stays out of the state, since that would close the lesson. */
export function functionBox({ lab, store }: App): Part {
  const fault = h("div");
  const input = h("input", { type: "text", spellcheck: "false", autocomplete: "off", autocapitalize: "off", onchange });
  let shown: string | undefined;
  async function onchange(): Promise<void> {
    const [subject, before] = [input.value.trim(), store.state];
    const reading = await lab.call("read", subjectOf({ ...before, subject }));
    if (store.state.view !== "tour" || store.state.lesson !== before.lesson || input.value.trim() !== subject) return;
    const isOfX = reading.kind === "formula" && reading.variables.map(({ name }) => name).join() === "x";
    const reason = reading.fault?.reason ?? (!isOfX && "type a formula whose only variable is x, such as sin(x)/x");
    input.ariaInvalid = String(Boolean(reason));
    fill(fault, reason && problem(reason));
    if (!reason) store.go({ subject });
  }
  return compose(h("div", { class: "function" }, labelled("Function of x", input), fault), [], ({ subject }) => {
    if (subject === shown && !fault.hasChildNodes()) return;
    // Another control has changed, so the results are about to be those of the last function that could be read.
    input.value = shown = subject;
    input.ariaInvalid = "false";
    fill(fault);
  });
}
