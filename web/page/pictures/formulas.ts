import { sqrtByAtan } from "../link-v1";
import { named, over, raised, root, row, type Term } from "../mathml";

/** A formula of internal/numeric/textbook, as it is written, and what to look for in its pictures. */
export interface Written {
  candidate: string;
  /** Lines of mathematics. They are made afresh each time, since a node can stand in only one place. */
  lines(): Term[][];
  remark: string;
}

const e = (exponent: string) => raised("e", exponent);
const of = (name: string, ...argument: Term[]) => row(named(name), ...argument);
const log = (...argument: Term[]) => row(named("log"), "(", ...argument, ")");
const modulus = (): Term[] => ["r =", root("x² + y²")];

function textbook(remark: string, lines: Written["lines"]): Written[] {
  return [{ candidate: "textbook", lines, remark }];
}

const squares = "x² + y² overflows or underflows on about half of the range";
const cancels = (where: string) => `The exponentials cancel ${where}, and overflow before the result does.`;
const divides = (axis: string, limit: string) =>
  `Far from the ${axis} axis this is ∞/∞, although the value is close to ${limit}.`;
const sumCancels = (where: string) => `The sum cancels ${where}, and z² overflows long before the result would.`;
const nearOne = "Where z is small or large the quotient is close to ±1, and its logarithm has few digits left.";

/** The complex functions, without their c, each with the forms that may stand beside the library's. */
const formulas: Record<string, Written[]> = {
  sqrt: [
    {
      candidate: sqrtByAtan,
      lines: () => [
        [root("r"), "(", of("cos", over("φ", "2")), "+ i", of("sin", over("φ", "2")), ")"],
        ["φ =", of("atan", over("y", "x"))],
      ],
      remark:
        "As in Kokkos 3.0. For a negative x the angle is in the wrong quadrant, so this is a root of −z. Later versions mended it.",
    },
    ...textbook(`One root cancels near the real axis, and ${squares}.`, () => [
      [root(over("r + x", "2")), "+ i", of("sgn", "(y)"), root(over("r − x", "2"))],
      modulus(),
    ]),
  ],
  exp: textbook("This one is sound, but for a strip where eˣ overflows and a part of the result does not.", () => [
    [e("x"), "(", of("cos", "y"), "+ i", of("sin", "y"), ")"],
  ]),
  log: textbook(`Near the unit circle, rounding r loses the digits of ln r; and ${squares}.`, () => [
    [of("ln", "r"), "+ i", of("atan2", "(y, x)")],
    modulus(),
  ]),
  log10: textbook("It has the faults of the textbook’s log.", () => [[over(of("log", "z"), of("ln", "10"))]]),
  pow: textbook(
    "The exponential magnifies the error of log z. Argand’s bound is normwise, so a small part can be steps off there too.",
    () => [[of("exp", "(w", of("log", "z"), ")")]],
  ),
  sin: textbook(cancels("near the real axis"), () => [[over(row(e("iz"), "−", e("−iz")), "2i")]]),
  cos: textbook(cancels("near the real axis"), () => [[over(row(e("iz"), "+", e("−iz")), "2")]]),
  tan: textbook(divides("real", "±i"), () => [[over(of("sin", "z"), of("cos", "z"))]]),
  sinh: textbook(cancels("near the imaginary axis"), () => [[over(row(e("z"), "−", e("−z")), "2")]]),
  cosh: textbook(cancels("near the imaginary axis"), () => [[over(row(e("z"), "+", e("−z")), "2")]]),
  tanh: textbook(divides("imaginary", "±1"), () => [[over(of("sinh", "z"), of("cosh", "z"))]]),
  asin: textbook(sumCancels("above the real axis"), () => [["−i", log("iz +", root("1 − z²"))]]),
  acos: textbook(sumCancels("below the real axis"), () => [["−i", log("z + i", root("1 − z²"))]]),
  atan: textbook(nearOne, () => [[over("i", "2"), of("log", over("i + z", "i − z"))]]),
  asinh: textbook(sumCancels("left of the imaginary axis"), () => [[log("z +", root("z² + 1"))]]),
  acosh: textbook(
    "The root has a cut along the imaginary axis that acosh should not have. Left of it, every value has the wrong sign.",
    () => [[log("z +", root("z² − 1"))]],
  ),
  atanh: textbook(nearOne, () => [[over("1", "2"), of("log", over("1 + z", "1 − z"))]]),
};

export function writtenForms(subject: string): Written[] {
  return Object.entries(formulas).find(([name]) => `c${name}` === subject)?.[1] ?? [];
}
