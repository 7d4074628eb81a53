import { display, math, over } from "../mathml";
import { count, counted, percent, sentence } from "../text";
import { code, complex, figure, type Lesson, p, samples } from "./lesson";
import { lessonSettings } from "./settings";

export const numbers: Lesson = {
  label: "Numbers",
  title: "Every number of a small format",
  exhibits: ["line"],
  formats: ["e4m3", "e5m2"],
  async teach(ask) {
    const small = await ask.numbers("e4m3");
    const f32 = await ask.numbers("f32");
    return {
      text: [
        p(
          `A float is a sign, an exponent and a fraction. The format e4m3 gives them 1, ${small.exponentBits} and ${small.fractionBits} bits. `,
          ["That makes ", figure(small.count), " positive numbers, and all of them are on this page."],
        ),
        p(
          "They are not evenly spread: the gap doubles at each power of two. ",
          ["It is ", figure(small.gapAtOne), " just above 1, and ", figure(small.gapAtLargest)],
          [" at the largest, ", figure(small.largest), ". Below ", figure(small.leastNormal)],
          " it stops shrinking, so the last few numbers, the subnormals, have fewer digits.",
        ),
        p(
          "Every operation must land on one of these numbers. Change the numbers of bits: other formats have more numbers or fewer, and the same rules.",
        ),
      ],
      question: [
        ["The format f32 has ", figure(count(BigInt(f32.count))), " positive numbers, up to ", figure(f32.largest)],
        ". What share of them is less than 1?",
      ],
      answer: async () => [
        [
          figure(percent(f32.belowOneShare, "exact")),
          ". Each power of two gets as many numbers as the next, and about half of the ",
        ],
        ["exponents are negative. In e4m3 it is ", figure(small.belowOne), " of ", figure(small.count), "."],
      ],
      tries: [
        ["Start at 1", { dividend: "1" }, " and flip the last exponent bit, then the last fraction bit."],
        ["Start at zero", { dividend: "0" }, " and step up until the exponent changes."],
        ["Move a bit to the exponent", { format: "e5m2", dividend: "12" }, ". What is gained, and what is lost?"],
        [
          "Make a toy format",
          { format: "e2m2", dividend: "1.25" },
          " of five bits, and list its numbers before you look.",
        ],
      ],
    };
  },
};

export const overflow: Lesson = {
  label: "Overflow",
  title: ["Why ", math("c² + d²"), " overflows"],
  schemes: ["naive"],
  exhibits: ["steps", "maps"],
  async teach(ask) {
    const modest = await ask.divide("naive", lessonSettings.overflow);
    const larger = { format: "e4m3", dividend: "64+32i", divisor: "24+32i" } as const;
    return {
      text: [
        p("The textbook multiplies above and below by the conjugate of the divisor:"),
        display(over("a + bi", "c + di"), "=", over("(ac + bd) + (bc − ad)i", "c² + d²")),
        p(
          ["For ", math("(8 + 4i)/(3 + 4i)"), " in e4m3 that gives ", complex(modest.result), ". "],
          `${sentence(modest.diagnosis)} Follow the steps, and find a sum that had to be rounded on the way.`,
        ),
      ],
      question:
        "Multiply both operands by 8. They still fit, and the quotient is the same. What does the formula give?",
      async answer(ask) {
        const { result } = await ask.divide("naive", larger);
        const small = await ask.numbers("e4m3");
        const f64 = await ask.numbers("f64");
        return [
          [complex(result), ". Squaring doubles the exponent, so only the numbers from ", figure(small.leastRoot)],
          [" to ", figure(small.largestRoot), " have a normal square: ", figure(percent(small.squareShare, "exact"))],
          [" of e4m3. A wider format has the same flaw. In f64 it is ", figure(percent(f64.squareShare, "exact")), "."],
        ];
      },
      proof: larger,
      tries: [
        ["Make both operands small", { dividend: "0.0625+0.03125i", divisor: "0.0234375+0.03125i" }, " instead."],
        ["Map every size", { exhibit: "maps" }, ", then change the format. Does the picture change?"],
      ],
    };
  },
};

export const smith: Lesson = {
  label: "Smith",
  title: "Smith’s trick",
  schemes: ["naive", "smith"],
  exhibits: ["steps", "maps", "ranking"],
  async teach(ask) {
    const { result, diagnosis } = await ask.divide("smith", lessonSettings.smith);
    const naive = await ask.survey("naive", "bits");
    return {
      text: [
        p("In 1962 Robert Smith divided above and below by the larger part of the divisor. ", [
          "If that is ",
          math("c"),
          ", let ",
          math("r = d/c"),
          ":",
        ]),
        display(over("a + bi", "c + di"), "=", over("(a + br) + (b − ar)i", "c + dr")),
        p(
          ["If it is ", math("d"), ", as in ", math("24 + 32i"), ", first multiply both operands by ", math("−i")],
          [". That is exact, and gives ", math("(b − ai)/(d − ci)"), ", to which the same formula applies. "],
          "The steps begin with that swap.",
        ),
        p(
          ["Nothing is squared, and since ", math("|r| ≤ 1"), ", no product is larger than the operands. "],
          ["The division that just failed now gives ", complex(result), `. ${sentence(diagnosis)}`],
        ),
      ],
      question: [
        `On ${count(samples)} random f32 divisions, with parts of every size, the textbook formula fails on `,
        [figure(percent(naive.failed.share, samples)), ". How often does Smith’s fail?"],
      ],
      async answer(ask) {
        const { failed } = await ask.survey("smith", "bits");
        return [
          "On ",
          figure(percent(failed.share, samples)),
          ": far better, and still not never. The next lesson shows why.",
        ];
      },
      proof: { format: "f32", exhibit: "ranking" },
      tries: [
        ["Compare the maps", { exhibit: "maps" }, ", and click a pixel where Smith’s method still fails."],
        ["Divide a large number by itself", { dividend: "256+256i", divisor: "256+256i" }, ". Sums can overflow too."],
      ],
    };
  },
};

export const underflow: Lesson = {
  label: "Underflow",
  title: "Where Smith underflows",
  schemes: ["smith", "baudin-smith"],
  exhibits: ["steps", "maps"],
  async teach(ask) {
    const mild = await ask.divide("smith", lessonSettings.underflow);
    const lopsided = { ...lessonSettings.underflow, divisor: "16+0.015625i" };
    return {
      text: [
        p(
          ["All of Smith’s method passes through the ratio ", math("r = d/c"), ". "],
          "When the dividend is real, the imaginary part of the quotient is",
        ),
        display("−", over("ar", "c + dr")),
        p(
          ["A tiny ", math("r"), " can be multiplied by a large ", math("a"), ", so its digits matter. For "],
          [math("256/(16 + 0.25i)"), " all is well, and the result is ", complex(mild.result), "."],
        ),
      ],
      question: ["Divide ", math("d"), " by 16. It is still a normal number. What is the imaginary part now?"],
      async answer(ask) {
        const { result, exact } = await ask.divide("smith", lopsided);
        const repaired = await ask.divide("baudin-smith", lopsided);
        return [
          [figure(result.im.text), ", and it should be ", figure(exact.im.text), ". The ratio underflowed, and "],
          ["nothing warned of it. Baudin and Smith test for ", math("r = 0"), ", and then use ", math("d(a/c)")],
          [" in place of ", math("ar"), ". That gives ", figure(repaired.result.im.text), "."],
        ];
      },
      proof: { divisor: lopsided.divisor },
      tries: [
        [
          "Map every divisor",
          { exhibit: "maps" },
          ". Why do the underflows lie far from the diagonal? The repair has failures of its own: click one.",
        ],
        [
          "Do the same in f64",
          { format: "f64", dividend: "2^1023+2^-1023i", divisor: "2^677+2^-677i" },
          ", with a case from Baudin and Smith’s paper.",
        ],
      ],
    };
  },
};

export const scaling: Lesson = {
  label: "Scaling",
  title: "Scaling, as Kokkos and CUDA do it",
  schemes: ["kokkos", "cuda", "annex-g"],
  exhibits: ["steps", "maps", "ranking"],
  async teach(ask) {
    const kokkos = await ask.divide("kokkos", lessonSettings.scaling);
    const { smallest, largest } = await ask.numbers("e4m3");
    const tiny = { format: "e4m3", dividend: smallest, divisor: smallest } as const;
    return {
      text: [
        p("Another cure keeps the textbook formula, and first brings the divisor near 1:"),
        display("s = |c| + |d|"),
        display(over("a + bi", "c + di"), "=", over("a/s + (b/s)i", "c/s + (d/s)i")),
        p(
          ["Kokkos divides by ", math("s"), ". CUDA multiplies by ", math("1/s"), ", which is quicker. "],
          [
            "Either way the scaling rounds, and on the division from the second lesson Kokkos ends ",
            figure(counted(BigInt(kokkos.steps), "step")),
          ],
          [" from the nearest float. The C standard’s ", code("annex-g"), " scales by a power of two instead."],
        ),
      ],
      question: ["Divide the smallest e4m3 number, ", figure(smallest), ", by itself. Do Kokkos and CUDA both say 1?"],
      async answer(ask) {
        const divided = await ask.divide("kokkos", tiny);
        const multiplied = await ask.divide("cuda", tiny);
        return [
          ["Kokkos says ", complex(divided.result), " and CUDA ", complex(multiplied.result), ". "],
          ["Subnormals reach further down than the format reaches up, so ", math("1/s"), " is beyond "],
          [figure(largest), "."],
        ];
      },
      proof: { ...tiny, detail: "cuda" },
      tries: [
        [
          "Go to the top of f32",
          { format: "f32", dividend: "1e38+2e38i", divisor: "2e38+2e38i" },
          [", where ", math("s"), " itself overflows."],
        ],
        ["Compare the maps", { format: "f32", exhibit: "maps" }, ", and find the stripe that the reciprocal costs."],
      ],
    };
  },
};
