import type { Trend, TrendLine } from "../../module/lab";
import { h } from "../dom";
import { display, math, named, over, root, space } from "../mathml";
import { count } from "../text";
import { figure, type Lesson, only, p } from "./lesson";
import { lessonSettings } from "./settings";

const line = ({ lines }: Trend, method: string) => only(lines.filter(({ name }) => name === method));
const last = ({ points }: TrendLine) => only(points.slice(-1));

export const derivative: Lesson = {
  label: "Derivatives",
  title: "A derivative without a difference",
  exhibits: ["derivatives"],
  formats: ["f16", "f32", "f64"],
  async teach(ask) {
    const trend = await ask.derivatives(lessonSettings.derivative);
    const [forward, central, step] = [line(trend, "forward"), line(trend, "central"), line(trend, "complex step")];
    return {
      text: [
        p("The forward and the central difference both tend to ", math("f′(x)"), ":"),
        h("div", { class: "pair" }, display(over("f(x + h) − f(x)", "h")), display(over("f(x + h) − f(x − h)", "2h"))),
        p(
          [
            "Their errors fall like ",
            math("h"),
            " and ",
            math("h²"),
            ". But the subtraction cancels, and rounding adds an ",
          ],
          [
            "error like ",
            math("u/h"),
            ", where ",
            math("u"),
            " is the roundoff. Here, in f64, the best that they do is ",
          ],
          [figure(forward.best.error), " and ", figure(central.best.error), "."],
        ),
        p("If ", math("f"), " is analytic, and real on the real axis, we can step sideways instead:"),
        display("f(x + ih) = f(x) + ih f′(x) + O(h²)"),
      ],
      question: [
        ["The complex step is ", math(named("Im"), "f(x + ih)/h"), ". Take ", math("h"), " = ", figure(last(step).at)],
        [", so small that ", math("x + h"), " rounds to ", math("x"), ". What do the three methods give?"],
      ],
      answer: async () => [
        [
          "The differences give ",
          figure(last(forward).result),
          " and ",
          figure(last(central).result),
          ". The complex ",
        ],
        ["step gives ", figure(last(step).result), ", and the derivative is ", figure(trend.true), ". The step has a "],
        [
          "float of its own, so it is never added to ",
          math("x"),
          ", and no two values of ",
          math("f"),
          " are subtracted.",
        ],
      ],
      tries: [
        [
          "Change to f32",
          { format: "f32" },
          [". Is the forward difference still best near ", math("h =", root("u")), "?"],
        ],
        ["Take a parabola", { subject: "x^2", at: { x: "1.1" } }, ". Why is a large step now best for one difference?"],
        ["Use an absolute value", { subject: "x*abs(x)" }, ", which is not analytic. Does the complex step warn you?"],
        [
          "Take a quotient near 0",
          { subject: "sin(x)/x", at: { x: "1e-5" } },
          ". Cancellation within the function’s own derivative remains.",
        ],
      ],
    };
  },
};

export const summation: Lesson = {
  label: "Sums",
  title: "Four ways to add",
  exhibits: ["sums"],
  formats: ["bf16", "f16", "f32", "f64"],
  async teach(ask) {
    const sums = await ask.sums(lessonSettings.summation);
    const error = (method: string) => figure(last(line(sums, method)).error);
    const many = count(BigInt(last(line(sums, "exact")).at));
    const harmonic = { terms: "harmonic", format: "f16" } as const;
    return {
      text: [
        p(
          ["Recursive summation adds each term to a running total, so a term can pass through ", math("n − 1")],
          [" roundings. Pairwise summation adds the sums of the two halves, and needs only about "],
          [math(named("log₂"), "n"), ". Kahan’s compensated sum finds what each addition lost, and puts it into the "],
          [
            "next term, which does as well as two roundings. For ",
            math("k"),
            " roundings of size ",
            math("u"),
            ", to first order:",
          ],
        ),
        display(named("relative error"), "≤ kuκ,", space(), "κ =", over([named("Σ"), "|x|"], ["|", named("Σ"), "x|"])),
        p(
          [`On ${many} random positive terms in f32 the three err by `, error("recursive"), ", ", error("pairwise")],
          [
            " and ",
            error("compensated"),
            ". The exact sum keeps every digit and rounds once, whatever ",
            math("κ"),
            " is.",
          ],
        ),
      ],
      question: [
        [
          "The series ",
          math("1 + 1/2 + 1/3 + ⋯"),
          ` grows without bound. What does a running total in f16 reach after `,
        ],
        `${many} terms?`,
      ],
      async answer(ask) {
        const series = await ask.sums(harmonic);
        const running = line(series, "recursive");
        const { result } = last(running);
        const stalled = only(running.points.filter((point) => point.result === result));
        return [
          [figure(result), ", and it should be ", figure(last(line(series, "exact")).result), ". It has not moved "],
          [
            "since the plot’s point at ",
            figure(count(BigInt(stalled.at))),
            " terms: a term below half the gap between floats changes ",
          ],
          [
            "nothing. Pairwise summation gives ",
            figure(last(line(series, "pairwise")).result),
            " with as many additions.",
          ],
        ];
      },
      proof: harmonic,
      tries: [
        [
          "Add 0.1 again and again",
          { terms: "tenths" },
          [". Random roundings partly cancel, and grow like ", math(root("n")), ". Do these?"],
        ],
        ["Let the terms cancel", { terms: "cancelling" }, ". Does compensation cure an ill-conditioned sum?"],
      ],
    };
  },
};
