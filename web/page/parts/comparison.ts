import type { Attempt, ExplainRequest } from "../../module/lab";
import { arithmetics, modifiers } from "../../module/types/lists";
import { type App, canRun, type Part } from "../app";
import { type Child, fill, h } from "../dom";
import { arithmeticNamed } from "../formats";
import { givenResult } from "../state";
import { dropDown, options } from "./controls";
import { trace } from "./trace";

/** Those that a result can be set against: the usual ones, and each modifier alone. */
export const rivalArithmetics = [...new Set([...arithmetics, ...modifiers])];

/** Chooses what stands beside the chosen trace. */
export function comparisonControl(app: App): Part {
  const named = (names: readonly string[]) => options(names.map((name) => [name, name]));
  const others = h("optgroup");
  const control = dropDown(app, "against", "Compare with", [
    options([["", "Nothing"]]),
    others,
    h("optgroup", { label: "The same under another arithmetic" }, named(rivalArithmetics)),
  ]);
  control.element.classList.add("narrow");
  let listed = "";
  return {
    element: control.element,
    show(state, visit) {
      const isDivision = app.reading.kind === "division";
      const names = (isDivision ? app.catalogue.schemes : app.reading.candidates)
        .map(({ name }) => name)
        .filter((name) => !isDivision || canRun(app, name, state));
      if (listed !== names.join("\n")) fill(others, named(names));
      listed = names.join("\n");
      others.label = isDivision ? "Another scheme" : "Another candidate";
      control.show(state, visit);
    },
  };
}

/** The trace of what `against` names, as on a map: another scheme or candidate, or the chosen one under another arithmetic. */
export async function rivalTrace(
  app: App,
  request: ExplainRequest,
  chosen: Attempt,
  against: string,
  signal: AbortSignal,
): Promise<Child> {
  const worked = async (changes: Partial<ExplainRequest>, name: string) => {
    const { schemes } = await app.lab.call("explain", { ...request, noRewrites: true, ...changes }, { signal });
    return schemes.find((attempt) => attempt.name === name) ?? (schemes[0] as Attempt);
  };
  const isDivision = !request.subject;
  const arithmetic = arithmeticNamed(against);
  let rival: Child;
  let attempt: Attempt;
  if (arithmetic) {
    if (chosen.name === givenResult) return h("p", {}, `Your result cannot be worked again under ${against}.`);
    // A library's name would bring its own arithmetic in place of ieee, and its bare scheme does not.
    const schemes = chosen.scheme ? [chosen.scheme] : isDivision ? [chosen.name] : request.schemes;
    attempt = await worked({ arithmetic, schemes }, chosen.name);
    rival = trace(app, { ...attempt, name: chosen.name }, arithmetic);
  } else {
    const isCandidate = app.reading.candidates.some(({ name }) => name === against);
    attempt = await (isCandidate ? worked({}, against) : worked({ schemes: [against] }, chosen.name));
    rival = trace(app, isCandidate || isDivision ? attempt : { ...attempt, name: `${attempt.name} with ${against}` });
  }
  const isSame = attempt.result.hex === chosen.result.hex;
  return [rival, h("p", { class: "caption" }, `The two sides give ${isSame ? "the same" : "different"} bits here.`)];
}
