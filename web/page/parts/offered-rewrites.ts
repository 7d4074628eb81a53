import type { CallOptions, ExplainRequest, Performance, Rewrite } from "../../module/lab";
import type { App } from "../app";
import { h, numberCell, table } from "../dom";
import { typeset } from "../mathml";
import { mostRewrites } from "../state";
import { count, percent, roundoffs } from "../text";

function figures(name: string, { here, failed, beyond4 }: Performance, samples: number): HTMLElement {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name),
    numberCell(here ? roundoffs(here.normwise) : "–"),
    numberCell(percent(failed.share, samples)),
    numberCell(count(beyond4)),
  );
}

async function card(app: App, { formula, identity, samples, before, after }: Rewrite): Promise<HTMLElement> {
  const { store, reading } = app;
  const { also = [] } = reading.subject;
  const { candidates } = await app.lab.call("read", { ...reading.subject, also: [formula] });
  const add = () => store.go({ also: [...also, formula], detail: formula });
  const obstacle = also.length >= mostRewrites && "To add it, remove another rewrite first.";
  return h(
    "div",
    { class: "card" },
    h("div", { class: "typeset" }, typeset(candidates.find(({ name }) => name === formula)?.lines ?? [])),
    h("p", {}, h("code", {}, formula), ", by ", h("code", {}, identity)),
    table(
      `Figures of ${formula}`,
      ["Formula", "#Roundoffs off here", "#Fails nearby", "#Beyond 4 roundoffs"],
      [figures("As written", before, samples), figures("Rewritten", after, samples)],
    ),
    h(
      "p",
      { class: "caption" },
      `The two have the same true value on ${count(samples)} nearby samples. A sample fails if any part of its result is worse than close, however small that part is. The rewrite may be wrong elsewhere, so rank it over all the values that you need.`,
    ),
    h(
      "div",
      { class: "buttons" },
      obstacle ? h("small", {}, obstacle) : h("button", { onclick: add }, "Add to the candidates"),
    ),
  );
}

/** The rewrites that the lab has measured at a point and found better. */
export async function offeredRewrites(
  app: App,
  request: ExplainRequest,
  options: Omit<CallOptions, "attachment">,
): Promise<HTMLElement> {
  const { rewrites = [] } = await app.lab.call("explain", request, options);
  const others = request.also?.length ? ", apart from any that is among the candidates" : "";
  if (rewrites.length === 0)
    return h("p", { class: "caption" }, `None of the identities that the lab knows does better here${others}.`);
  const cards = await Promise.all(rewrites.map((rewrite) => card(app, rewrite)));
  return h("section", { class: "offered" }, h("h2", {}, "Better here"), cards);
}
