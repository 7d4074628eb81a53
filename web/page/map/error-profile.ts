import type { Profile, ProfileChart, UlpsCase } from "../../module/lab";
import { type App, compose, linkTo, type Part, requestKey } from "../app";
import { h, numberCell, table } from "../dom";
import { asTable } from "../parts/as-table";
import { plot } from "../parts/plot";
import { Task } from "../parts/task";
import { about } from "../share/facts";
import { count, roundoffs } from "../text";
import { axesOf } from "./axes";
import { endsOf } from "./fields";
import { methodOf, titleOf } from "./topics";

const samples = 10_000;

function chartElement(app: App, profile: Profile, chart: ProfileChart): HTMLElement {
  const variable = profile.x.label;
  const title = `${profile.charts.length > 1 ? `${chart.name}: t` : "T"}he greatest error against ${variable}`;
  const names = chart.curves.map(({ candidate }) => titleOf(app, candidate));
  const series = chart.curves.map(({ paths }, i) => ({ name: names[i] ?? "", paths }));
  const inspect = (detail: string, { arguments: values }: UlpsCase) => {
    const value = values[app.reading.variables.findIndex(({ name }) => name === variable)] ?? "";
    const there = () => ({ ...app.store.state.at, [variable]: value });
    return linkTo(app.store, () => ({ view: "inspect", at: there(), detail, against: "", given: "" }), value);
  };
  const worst = chart.curves.map(({ candidate, worst }, i) =>
    h(
      "tr",
      { "data-scheme": candidate },
      h("th", { scope: "row" }, h("code", { title: candidate }, names[i])),
      numberCell(worst ? `${roundoffs(worst.error)} ${chart.unit}s` : "–"),
      h("td", { class: "digits" }, worst && inspect(candidate, worst)),
    ),
  );
  const spelt = chart.curves.flatMap(({ candidate }, i) =>
    candidate === names[i] ? [] : `${names[i]}: ${candidate}.`,
  );
  const byBin = chart.curves.map(({ points }) => new Map(points.map(({ bin, error }) => [bin, roundoffs(error)])));
  const rows = profile.bins.map(({ low, high }, bin) =>
    h(
      "tr",
      {},
      [low, high].map((end) => h("td", { class: "digits" }, end)),
      byBin.map((errors) => numberCell(errors.get(bin) ?? "–")),
    ),
  );
  return h(
    "div",
    { class: "columns profile" },
    plot({ title, x: profile.x, y: chart.y, series, caption: spelt.join(" ") }),
    h(
      "div",
      {},
      table(`Worst cases of ${chart.name}`, ["Candidate", "#Most error", `Inspect it at ${variable}`], worst),
      asTable(title, ["From", "To", ...names.map((name) => `#${name}`)], rows),
    ),
  );
}

/** The error of every candidate against the one real variable that varies. */
export function errorProfile(app: App): Part {
  const task = new Task("Measuring");
  return compose(task.element, [], (state, visit) => {
    const { varied, fixed } = axesOf(app, state);
    const [low, high] = endsOf(state.ranges, varied[0] ?? "");
    const { format } = state;
    const request = { ...app.reading.subject, ...methodOf(app, state), format, low, high, fixed, samples };
    task.want(requestKey(app, request), visit, async (options) => {
      const profile = await app.lab.call("profile", request, options);
      const tried = `${count(samples)} values of ${profile.x.label} from ${profile.low} to ${profile.high}`;
      const caption = `Each point is the worst case in its stretch of the axis, among ${tried}. Computed in ${format} under ${request.arithmetic} arithmetic on ${profile.device}, and judged against the true value.`;
      const element = h(
        "div",
        {},
        profile.charts.map((chart) => chartElement(app, profile, chart)),
        h("p", { class: "caption" }, caption),
      );
      return about(element, profile);
    });
  });
}
