import { display, math, named, over, raised, root, space } from "../mathml";
import { code, complex, figure, type Lesson, only, p, size } from "./lesson";
import { lessonSettings } from "./settings";

const wide = ["f16", "f32", "f64"] as const;

export const quadratic: Lesson = {
  label: "Quadratics",
  title: "The root that cancels",
  exhibits: ["steps", "errors", "budget"],
  formats: wide,
  async teach(ask) {
    const start = lessonSettings.quadratic;
    const conjugate = only(start.also);
    const [school, mended] = [await ask.work(start), await ask.work(start, conjugate)];
    const close = { ...start, at: { a: "1", b: "2.2", c: "1.209999" } };
    const discriminant = () => root("b² − 4ac");
    return {
      text: [
        p(
          ["If ", math("b"), " is large and positive, ", math(discriminant()), " is nearly ", math("b"), ", and the "],
          ["root of ", math("ax² + bx + c"), " with the plus sign cancels. Its conjugate form does not:"],
        ),
        display(over(["−b +", discriminant()], "2a"), "=", over("2c", ["−b −", discriminant()])),
        p(
          [
            "For ",
            math("x² + 3000x + 1"),
            " in f32 the left side gives ",
            figure(school.result.text),
            " and the right ",
          ],
          [figure(mended.result.text), ". The root is ", figure(school.exact?.text ?? ""), "."],
        ),
      ],
      question: [
        ["The roots of ", math("x² + 2.2x + 1.209999"), " almost coincide, and now it is ", math("b² − 4ac")],
        " that cancels. Does the conjugate form help?",
      ],
      async answer(ask) {
        const other = await ask.work(close, conjugate);
        return [
          ["No. Both forms share that step, and the conjugate one is ", size(other.normwise), " roundoffs off. "],
          "But this time the problem is at fault: a change of one roundoff in each coefficient can move the root by ",
          [size(other.condition), " roundoffs. In the first example that figure was ", size(school.condition), "."],
        ];
      },
      proof: { at: close.at },
      tries: [
        ["Make b negative", { at: { ...start.at, b: "-3000" } }, ". Which form should a program choose, and when?"],
        ["Plot the error against b", { exhibit: "errors" }, ". How fast does it grow?"],
        [
          "Fuse the discriminant",
          { at: close.at, also: ["(-b + sqrt(fma(b, b, -4*a*c)))/(2*a)"], exhibit: "budget" },
          ". That finds the close root of the rounded coefficients. Is it the root of those that were typed?",
        ],
      ],
    };
  },
};

export const expm1: Lesson = {
  label: "Hidden rounding",
  title: "Cancellation lays a rounding bare",
  exhibits: ["steps", "errors"],
  formats: wide,
  async teach(ask) {
    const start = lessonSettings.expm1;
    const [plain, library] = [await ask.work(start), await ask.work(start, only(start.also))];
    const [exponential, difference] = plain.trace ?? [];
    const trick = "u = exp(z); (u - 1)/log(u)";
    const both = { ...start, also: [...start.also, trick] };
    return {
      text: [
        display(over([raised("e", "z"), "− 1"], "z"), "= 1 +", over("z", "2"), "+", over("z²", "6"), "+ ⋯"),
        p(
          ["At ", math("z =", raised("10", "−6")), " in f32 the left side gives ", figure(plain.result.text)],
          [". The subtraction looks guilty, but it is exact. The one error before it is in ", math(raised("e", "z"))],
          [", and is only ", size(exponential?.error), " roundoffs. Taking 1 away keeps that error and shrinks the "],
          ["value, so the same error is now ", size(difference?.error), " roundoffs."],
        ),
        p(
          ["The cure is never to round ", math(raised("e", "z")), ". The function ", code("expm1"), " finds "],
          [math(raised("e", "z"), "− 1"), " in one go, and with it the quotient is ", figure(library.result.text), "."],
        ),
      ],
      question: [
        ["Kahan keeps the rounded ", math("u =", raised("e", "z")), ", and divides ", math("u − 1"), " by "],
        [math(named("log"), "u"), " in place of the exact ", math("z"), ". Is that better or worse?"],
      ],
      async answer(ask) {
        const { result, normwise, trace } = await ask.work(both, trick);
        const [, above, below] = trace ?? [];
        return [
          ["Far better: ", figure(result.text), ", which is ", size(normwise), " roundoffs off. The numerator is "],
          [size(above?.error), " off and the denominator ", size(below?.error), ", but both are right for the same "],
          [math("u"), ", and their quotient hardly changes with ", math("u"), "."],
        ];
      },
      proof: { also: both.also, detail: trick },
      tries: [
        ["Plot the errors against z", { also: both.also, exhibit: "errors" }, ". Where does the trick need a guard?"],
        [
          "Let z be complex",
          { real: [], also: both.also, at: { z: "1+4i" }, detail: trick },
          [". Is ", math(named("log"), raised("e", "z")), " still ", math("z"), "?"],
        ],
      ],
    };
  },
};

export const conditioning: Lesson = {
  label: "Conditioning",
  title: "The problem’s fault, or the formula’s?",
  exhibits: ["budget", "steps"],
  formats: wide,
  async teach(ask) {
    const start = lessonSettings.conditioning;
    const ill = await ask.budget(start);
    const shifted = { subject: "log(1 + x)", also: ["log1p(x)"], at: { x: "0.0001" } };
    const [argument, stable] = [only(ill.arguments), only(ill.results)];
    return {
      text: [
        p("A function magnifies a small relative change in its argument by its condition number:"),
        display("κ =", over(["|x f′(x)|"], "|f(x)|")),
        p(
          ["For ", math(named("log"), "x"), " at 1.0001 that is ", size(ill.condition), ". Storing ", math("x")],
          [
            " in f32 moves it by ",
            size(argument.error),
            " roundoffs, and so moves the logarithm by ",
            size(ill.inherited),
          ],
          ". The problem is ill-conditioned, and the harm is done before any formula runs.",
        ),
        p(
          ["The formula adds only ", size(stable.own), " roundoffs. It is stable: it does no more harm than a few "],
          "roundings of the argument could. The rest of the lab counts only this second error, since it judges by the ",
          "true value at the rounded arguments.",
        ),
      ],
      question: [
        ["At ", math("x = 0.0001"), ", ", math(named("log"), "(1 + x)"), " has the same true value, and f32 computes "],
        "the same poor result for it. Can any formula do better?",
      ],
      async answer(ask) {
        const { condition, inherited, results } = await ask.budget({ ...start, ...shifted });
        const [unstable, mended] = results;
        return [
          ["Yes. This problem’s condition number is ", size(condition), ", and storing ", math("x"), " costs only "],
          [size(inherited), " roundoffs. The formula adds ", size(unstable?.own), " by rounding ", math("1 + x")],
          [", so it is unstable. With ", code("log1p"), " the whole error is ", size(mended?.total), " roundoffs."],
        ];
      },
      proof: shifted,
      tries: [
        [
          "Take an x that f32 holds exactly",
          { at: { x: "1.0001220703125" } },
          ". Is the problem any better conditioned?",
        ],
        [
          "Take the sine near π",
          { subject: "sin(x)", at: { x: "3.14159" } },
          ". How many digits of the result can you trust?",
        ],
      ],
    };
  },
};

export const cuts: Lesson = {
  label: "Branch cuts",
  title: "The sign of zero",
  exhibits: ["image", "steps"],
  formats: ["f32", "f64"],
  async teach(ask) {
    const start = lessonSettings.cuts;
    const promoted = only(start.also);
    const rootAt = (z: string) => ask.work({ ...start, subject: "sqrt(z)", also: [], at: { z } });
    const [above, below] = [await rootAt("-4+0i"), await rootAt("-4-0i")];
    return {
      text: [
        p(
          "The complex square root jumps across the negative real axis, its branch cut. On the cut, the sign of zero ",
          ["says which side is meant: ", math(root("−4 + 0i")), " is ", complex(above.result), ", and "],
          [math(root("−4 − 0i")), " is ", complex(below.result), "."],
        ),
        p("Kahan’s example is Borda’s mouthpiece, the flow from a tank into a pipe that juts into it:"),
        display("g = z² + z", root("z² + 1"), ",", space(), "w = 1 + g +", named("log"), "g"),
        p("Rays in the right half-plane become the streamlines. The outermost two lie on the imaginary axis, where ", [
          math("z² + 1"),
          " runs into the cut. They become the edges of the jet, and then the pipe’s walls.",
        ]),
      ],
      question: [
        [
          "Some languages turn the 1 under the root into ",
          math("1 + 0i"),
          " before they add it, as the rewrite does. ",
        ],
        ["Can adding zero change ", math("w"), " at ", math("z = 0 − 2i"), "?"],
      ],
      async answer(ask) {
        const [kept, lost] = [await ask.work(start), await ask.work(start, promoted)];
        return [
          ["Yes, from ", complex(kept.result), " to ", complex(lost.result), ". The imaginary part of ", math("z²")],
          [
            " is ",
            math("−0"),
            ", and ",
            math("−0 + 0"),
            " is ",
            math("+0"),
            ". So the root is taken on the other side of ",
          ],
          "the cut, and the lower wall goes missing from the picture.",
        ];
      },
      proof: { exhibit: "steps", detail: promoted },
      tries: [
        ["Step just off the axis", { exhibit: "steps", at: { z: "1e-30-2i" }, detail: promoted }, ". Which was right?"],
        [
          "Take the upper wall",
          { exhibit: "steps", at: { z: "0+2i" }, detail: promoted },
          ". Why do both agree there?",
        ],
        [
          "Draw the square root alone",
          { subject: "sqrt(z)", also: ["sqrt(z + complex(0, 0))"], at: { z: "-4-0i" }, region: {} },
          ". Which edge of the half disc is lost?",
        ],
      ],
    };
  },
};
