import type { UlpsPart, UlpsReport } from "../../module/lab";
import { type App, compose, type Part, requestKey } from "../app";
import { fill, h, numberCell, table } from "../dom";
import { dropDown, formatControl, options, segmented, textBox, toolbar } from "../parts/controls";
import { errorPlot } from "../parts/error-plot";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { withJSON } from "../share/offers";
import { count, counted, percent, roundoffs } from "../text";

const sampleCounts = [1e3, 1e4, 1e5, 1e6, 1e7];
const stepsToANaN = String(2n ** 64n - 1n);

export function accuracyView(app: App): Part {
  const names = h("optgroup");
  const wholeDomain = { from: "", to: "" };
  const [from, to] = [textBox(app, "from", "From", 7), textBox(app, "to", "To", 7)];
  from.input.placeholder = "min";
  to.input.placeholder = "max";
  const functionControl = dropDown(app, "subject", "Function", names, wholeDomain);
  const controls = toolbar(
    functionControl,
    segmented(app, "tier", "Tier", { precise: "precise", fast: "fast" }),
    formatControl(app),
    from,
    to,
    dropDown(
      app,
      "tries",
      "Arguments",
      options([...sampleCounts.map((n): [string, string] => [String(n), count(n)]), ["all", "every one"]]),
    ),
  );
  const slow = h(
    "p",
    { class: "note" },
    "Without a real GPU, trying every f32 takes hours here. A narrow range is quick.",
  );
  const task = new Task("Measuring");
  const lead =
    "A function runs here, on arguments from all over its domain, and each result is held against the true value. A correctly rounded result is at most half an ulp off.";

  return compose(
    h("div", {}, intro("How far off is each function?", lead), controls.element, slow, task.element),
    [controls],
    (state, visit) => {
      const { tier, format, tries } = state;
      const exhaustive = tries === "all";
      slow.hidden = !exhaustive || format !== "f32" || app.device.adapter?.software === false;
      const range = { low: state.from.trim(), high: state.to.trim() };
      const request = {
        function: state.subject,
        tier,
        format,
        ...range,
        exhaustive,
        samples: exhaustive ? 0 : Number(tries),
      };
      task.want(requestKey(app, request), visit, async (callOptions) => {
        const known = await app.lab.call("functions", { tier });
        names.label = `The ${tier} tier`;
        fill(names, options(known.map((name) => [name, name])));
        functionControl.show(app.store.state, visit);
        if (!exhaustive && !/^[1-9]\d{0,14}$/.test(tries))
          throw new Error("the number of arguments should be a whole number above 0");
        const report = await app.lab.call("ulps", request, callOptions);
        return withJSON(fullReport(report), "ulps", report);
      });
    },
  );
}

function fullReport(report: UlpsReport): HTMLElement {
  const floats = report.arithmetic === "hardware" ? "the adapter’s own floats" : "IEEE 754 arithmetic";
  const judge =
    report.judge === "f64" ? "The f64 tier judged them, and math/big the worst of each bar." : "math/big judged them.";
  const tried = `${report.exhaustive ? "All " : ""}${counted(report.samples, "argument")}`;
  const outcome = report.held === null ? "" : report.held ? " That held." : " That did not hold.";
  const headings = ["Result", "#Most error", "#Most steps", "#Misrounded", "Worst input", "Gave", "Correctly rounded"];
  return h(
    "div",
    { class: "measured" },
    h(
      "p",
      { class: report.held === false ? "problem" : "verdict" },
      h("code", {}, report.function),
      ` in ${report.format} promises: ${report.bound}.${outcome}`,
    ),
    table(
      "Measured error",
      headings,
      report.parts.map((part) => row(part, report)),
    ),
    report.parts.map((part) => errorPlot(report, part)),
    h(
      "p",
      { class: "caption" },
      `${tried}, plotted from ${report.low.text} to ${report.high.text}, in ${floats} on ${report.device}. ${judge}`,
    ),
  );
}

function row({ name, unit, judged, misrounded, worst, farthest }: UlpsPart, { exhaustive }: UlpsReport): HTMLElement {
  const heading = h("th", { scope: "row" }, h("code", {}, name));
  if (!worst || !farthest)
    return h("tr", {}, heading, h("td", { colspan: 6 }, "Nothing is promised of these arguments."));
  const steps = farthest.steps === stepsToANaN ? "NaN" : count(BigInt(farthest.steps));
  return h(
    "tr",
    {},
    heading,
    numberCell(`${roundoffs(worst.error)} ${unit}s`),
    numberCell(unit === "ulp" ? steps : "–"),
    numberCell(unit === "ulp" ? percent(misrounded / judged, exhaustive ? "exact" : judged) : "–"),
    [worst.arguments.join(", "), worst.got, worst.want].map((text) => h("td", { class: "digits" }, text)),
  );
}
