import { linkTo } from "../app";
import { display, math, over } from "../mathml";
import { count, counted, percent, roundoffs } from "../text";
import { enclosure } from "./enclosure";
import { code, complex, figure, type Lesson, p, samples } from "./lesson";
import { lessonSettings } from "./settings";

const steps = (distance: string) => figure(counted(BigInt(distance), "step"));

export const cancellation: Lesson = {
  label: "Cancellation",
  title: "Cancellation, and two kinds of error",
  schemes: ["naive", "smith", "kahan"],
  exhibits: ["grid", "steps", "ranking"],
  async teach(ask) {
    const apart = await ask.divide("naive", lessonSettings.cancellation);
    const aligned = { ...lessonSettings.cancellation, dividend: "1.2+1.7i" };
    return {
      text: [
        p(
          ["How far is a result ", math("w"), " from the true quotient ", math("z"), "? The componentwise error "],
          "counts steps from float to float, in the worse part. The normwise error is a distance in the plane:",
        ),
        display(over("|w − z|", "|z|")),
        p(
          ["Its unit is the roundoff, the most that one rounding can cost. On ", math("(1.2 − 1.7i)/(2.3 + 3.3i)")],
          " in f16, the textbook formula is ",
          [steps(apart.steps), " off, and ", figure(roundoffs(apart.normwise)), " roundoffs."],
        ),
      ],
      question: [
        ["Flip the sign of ", math("b"), ", so that the operands point almost the same way. "],
        "Nothing overflows or underflows. Which of the two errors becomes large?",
      ],
      async answer(ask) {
        const naive = await ask.divide("naive", aligned);
        const kahan = await ask.divide("kahan", aligned);
        return [
          ["The componentwise one: ", steps(naive.steps), ". In ", math("bc − ad"), " the leading digits cancel, "],
          "and leave the products’ rounding errors. But that part is tiny beside the other, so the normwise error is ",
          [figure(roundoffs(naive.normwise)), " roundoffs. Most published bounds are normwise, and do not see this. "],
          ["Kahan recovers the lost digits with a fused multiply-add, and is ", steps(kahan.steps), " off."],
        ];
      },
      proof: { dividend: aligned.dividend, exhibit: "steps" },
      tries: [
        ["See it on the grid", { dividend: aligned.dividend }, ", and compare the size of a step on the two axes."],
        [
          "Survey such operands",
          { format: "f32", distribution: "cancel", exhibit: "ranking" },
          " in f32. A part that cancels to zero is classed as an underflow.",
        ],
      ],
    };
  },
};

export const gpu: Lesson = {
  label: "Your GPU",
  title: "What your GPU really does",
  schemes: ["naive"],
  exhibits: ["arithmetics", "differences"],
  formats: ["f32"],
  async teach(ask) {
    const { adapter } = ask.app.device;
    const tiny = { format: "f32", dividend: "1e-20+1e-20i", divisor: "1e-20+1e-20i" } as const;
    const standard = await ask.divide("naive", tiny);
    const software = adapter?.software && " It is a program that stands in for a GPU, and a real one may differ.";
    return {
      text: [
        p(
          "So far every operation has followed IEEE 754. A GPU need not. It may flush subnormals to zero ",
          ["(", code("ftz"), "), fuse ", math("ab + c"), " into one rounding (", code("fma"), "), "],
          ["and divide only approximately. ", linkTo(ask.app.store, { view: "probe" }, "Probe"), " tests for each."],
        ),
        adapter
          ? p("The row ", code("hardware"), " is computed by your adapter, ", figure(adapter.name), ".", software)
          : p("This page is computing on the CPU, so it cannot show your GPU. ", [
              "The row ",
              code("ftz+fma"),
              " imitates what many GPUs do.",
            ]),
      ],
      question: [
        ["In f32, divide ", code(tiny.dividend), " by itself. The squares are subnormal, and under IEEE 754 the "],
        ["textbook formula gives ", complex(standard.result), ". What does it give "],
        adapter ? "on your adapter?" : ["under ", code("ftz+fma"), "?"],
      ],
      async answer(ask) {
        const own = await ask.divide("naive", { ...tiny, arithmetic: adapter ? "hardware" : "ftz+fma" });
        return [
          complex(own.result),
          own.class === "exact" || own.class === "close"
            ? ". This adapter kept the subnormals. Many do not, and then divide zero by zero."
            : ". The squares were flushed to zero, and zero was divided by zero.",
          " The same source code gives different answers on different machines.",
        ];
      },
      proof: tiny,
      tries: [
        ["Divide a number by itself", { dividend: "1.1+0.7i", divisor: "1.1+0.7i" }, ". Is fusing always better?"],
        ["Map the differences", { exhibit: "differences" }, " from IEEE 754. Which liberty shows where?"],
      ],
    };
  },
};

export const rounding: Lesson = {
  label: "Correct rounding",
  title: "Correct rounding, and its price",
  schemes: ["naive", "smith", "lapack", "exact"],
  exhibits: ["grid", "directions", "ranking", "price"],
  async teach(ask) {
    const { exact } = await ask.divide("exact", lessonSettings.rounding);
    const { down, truth, up } = await enclosure(ask, lessonSettings.rounding);
    return {
      text: [
        p(
          "One answer cannot be bettered: the true quotient, with each part rounded once to the nearest float. ",
          ["For ", math("(0.7 + 0.9i)/(1.3 + 0.4i)"), " in f32 that is ", complex(exact)],
          [". It is the same on every machine, and every result in this tour "],
          "was judged against it.",
        ),
        p(
          ["Nearest is not the only way to round. Rounded ", code("down"), " the real part is ", figure(down[0] ?? "")],
          [
            ", and rounded ",
            code("up"),
            " it is ",
            figure(up[0] ?? ""),
            ". They are neighbours, and enclose its true value, ",
          ],
          [figure(truth[0] ?? ""), ". Interval arithmetic is built on such pairs."],
        ),
        p(
          [
            "The scheme ",
            code("exact"),
            " finds all three, for all operands. In general that takes long integers, since ",
          ],
          [math("ac + bd"), " must not be rounded. Usually floats with spare digits can prove which way to round, "],
          "and the long way is left for the rare case in doubt. ",
          [linkTo(ask.app.store, { view: "speed" }, "Speed"), " times it on your GPU."],
        ),
      ],
      question: [
        `Take ${count(samples)} f32 divisions of moderate size, where nothing overflows or underflows. `,
        "How often is LAPACK’s careful method correctly rounded in both parts?",
      ],
      async answer(ask) {
        const lapack = await ask.survey("lapack", "moderate");
        const naive = await ask.survey("naive", "moderate");
        return [
          [figure(percent(lapack.rates.exact?.share ?? 0, samples)), " of the time, and the textbook formula "],
          [
            figure(percent(naive.rates.exact?.share ?? 0, samples)),
            ". Guarding the range does not make a result exact: ",
          ],
          "every step still rounds.",
        ];
      },
      proof: { exhibit: "ranking", distribution: "moderate" },
      tries: [
        [
          "Enclose the quotient",
          { exhibit: "directions", format: "e4m3" },
          " in e4m3. For which operands do the two bounds meet?",
        ],
        ["Measure the price", { exhibit: "price" }, " on this computer."],
        ["Allow parts of every size", { exhibit: "ranking" }, ", and see what that price buys."],
      ],
    };
  },
};
