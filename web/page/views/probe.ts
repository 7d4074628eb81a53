import type { ProbeBuiltin, ProbeFinding, ProbePath, ProbeReport } from "../../module/lab";
import { type App, compose, type Part, requestKey } from "../app";
import { h, numberCell, table } from "../dom";
import { intro } from "../parts/intro";
import { Task } from "../parts/task";
import { save } from "../share/menu";
import { withJSON } from "../share/offers";
import { percent, roundoffs, sentence } from "../text";

export function probeView(app: App): Part {
  const task = new Task("Probing");
  const lead =
    "WGSL lets an adapter flush subnormals, reorder sums and round loosely. These experiments show what yours does, with every operand read from a buffer so that the compiler can fold nothing. Then each of Argand’s own ways to compute is tried against the CPU, which can take a minute or two.";
  return compose(h("div", {}, intro("What does this GPU do with floats?", lead), task.element), [], (_, visit) => {
    if (!app.device.adapter) return task.clear(noAdapter(app));
    task.want(requestKey(app, "probe"), visit, async (options) => {
      const { report, markdown } = await app.lab.call("probe", {}, options);
      return withJSON(card(report, markdown), "probe", report);
    });
  });
}

/** Says why there is nothing to probe, and what to do about it. */
function noAdapter({ store, device }: App): HTMLElement {
  const opening = "The page is computing on the CPU, so there is no WebGPU adapter to examine.";
  if (store.state.device === "cpu") {
    return h(
      "div",
      { class: "note no-adapter" },
      h("p", {}, `${opening} The CPU was chosen in the header, where you can change it at any time.`),
      h("button", { class: "primary", onclick: () => store.go({ device: "auto" }) }, "Use WebGPU"),
    );
  }
  const remedies = device.failed
    ? ["Reload the page to try the adapter again."]
    : isSecureContext
      ? [
          "Turn on WebGPU and graphics acceleration in the browser’s settings, and reload. In Firefox that is dom.webgpu.enabled in about:config; in Chrome, chrome://gpu says what is in the way.",
          "Or open this link in another browser, such as a recent Chrome or Edge.",
        ]
      : ["Browsers offer WebGPU only over HTTPS and on localhost, so open the page at such an address."];
  return h(
    "div",
    { class: "note no-adapter" },
    h("p", {}, `${opening} ${sentence(device.fallback ?? "the browser offers none")}`),
    h(
      "ul",
      {},
      remedies.map((remedy) => h("li", {}, remedy)),
      h("li", {}, "Or install Argand’s desktop program, whose ", h("code", {}, "argand probe"), " needs no browser."),
    ),
  );
}

function saveButton(label: string, file: string, text: string): HTMLElement {
  return h("button", { onclick: () => save(new Blob([text]), file) }, label);
}

function card(report: ProbeReport, markdown: string): HTMLElement {
  return h(
    "div",
    { class: "measured" },
    h("p", { class: "verdict" }, h("b", {}, report.device), `. ${report.summary.join(" ")}`),
    h(
      "div",
      { class: "toolbar" },
      saveButton("Save as Markdown", "probe.md", markdown),
      saveButton("Save as JSON", "probe.json", JSON.stringify(report)),
    ),
    h("h2", {}, "Argand against the CPU"),
    table("Paths", ["Path", "What was tried", "#Checks", "Differences"], report.paths.map(pathRow)),
    report.findings.length > 0 && floats(report),
  );
}

function floats(report: ProbeReport): HTMLElement[] {
  const accuracy = ["Expression", "WGSL requires", "#Outside that", "#Most ulps", "Worst input", "Gave", "True value"];
  return [
    h("h2", {}, "Behaviour"),
    h("p", { class: "caption" }, "An answer is marked where it is not that of IEEE 754. WGSL allows all of these."),
    table("Behaviour", ["Question", "Answer", "What it means"], report.findings.map(findingRow)),
    h("h2", {}, "Accuracy"),
    h(
      "p",
      { class: "caption" },
      "Where the bound is absolute, or that of a formula, a great many ulps can be within it.",
    ),
    table("Accuracy", accuracy, report.builtins.map(builtinRow)),
  ];
}

function pathRow({ name, what, checks, differences }: ProbePath): HTMLElement {
  return h(
    "tr",
    { "data-path": name },
    h("th", { scope: "row" }, name),
    h("td", {}, what),
    numberCell(String(checks)),
    h("td", {}, differences.length === 0 ? "none" : differences.map((text) => h("p", {}, h("mark", {}, text)))),
  );
}

function findingRow({ key, question, answer, ieee, meaning, evidence }: ProbeFinding): HTMLElement {
  return h(
    "tr",
    { "data-key": key },
    h("th", { scope: "row" }, question),
    h("td", { class: "digits" }, ieee ? answer : h("mark", {}, answer)),
    h("td", {}, meaning, h("small", { class: "remark" }, evidence)),
  );
}

function builtinRow({ expression, required, tried, judged, broken, ulps, worst }: ProbeBuiltin): HTMLElement {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("code", {}, expression)),
    h("td", {}, required, h("small", { class: "remark" }, `tried on ${tried}`)),
    numberCell(broken === 0 ? "none" : h("mark", {}, percent(broken / judged, judged))),
    numberCell(roundoffs(ulps)),
    [worst.arguments.join(", "), worst.got, worst.truth].map((text) => h("td", { class: "digits" }, text)),
  );
}
