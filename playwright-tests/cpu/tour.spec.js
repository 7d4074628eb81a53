import { expectAccessible } from "../access.js";
import { expect, follow, row, setting, sharpMaps, test } from "../fixtures.js";

const lab = (page) => page.getByRole("region", { name: "The lab" });
const shownAnswer = (page) => page.locator(".predict .answer");

// Each answer's figures follow from the format alone, or are bounded by what is known of the scheme.
const lessons = [
  ["numbers", /49\.8%.* 55 of 126\./, (page) => expect(page.locator(".values td.chosen")).toHaveText("13")],
  [
    "overflow",
    /^NaN\..* 0\.125 to 20 .* f64 it is 50%/,
    (page) => expect(page.locator(".culprit")).toContainText("576"),
  ],
  ["smith", /^On [12](\.\d+)?%/, (page) => expect(row(page, "naive")).toContainText(/[45]\d(\.\d)?%/)],
  [
    "underflow",
    /^0, and it should be −0\.015625\..* gives −0\.015625/,
    (page) => expect(page.locator(".culprit")).toContainText("d/c"),
  ],
  ["scaling", /^Kokkos says 1 \+ 0i and CUDA NaN/, (page) => expect(page.locator(".culprit")).toContainText("512")],
  [
    "cancellation",
    /one: \d\d steps.* error is 1\.\d+ roundoffs.* [01] steps? off/,
    (page) => expect(page.locator(".culprit")).toContainText("cancel"),
  ],
  [
    "gpu",
    /^NaN\. The squares were flushed/,
    (page) => expect(page.locator('[data-arithmetic="ftz"]')).toContainText("nan"),
  ],
  ["rounding", /^[2-5]\d(\.\d)?% of the time/, (page) => expect(row(page, "exact")).toContainText("100%")],
];

async function settled(page) {
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(lab(page).locator(":is(table, canvas, svg):visible").first()).toBeVisible();
  if (await page.locator(".maps").count()) await sharpMaps(page);
}

test("every lesson answers its question, and every thing to try works", async ({ page }) => {
  await page.goto("./#v=2&view=tour");
  for (const [name, answer, expectProof] of lessons) {
    await test.step(name, async () => {
      await expect(page.locator(".lesson")).toHaveAttribute("data-lesson", name);
      await expect(page.locator(".predict")).toBeVisible();
      expect(new URL(page.url()).hash).toBe(`#v=2&view=tour${name === "numbers" ? "" : `&lesson=${name}`}`);
      await expect(shownAnswer(page)).toHaveCount(0);
      await page.getByText("Show the answer").click();
      await expect(shownAnswer(page)).toHaveText(answer);
      if (name !== "numbers") await page.getByRole("link", { name: "Show it in the lab" }).click();
      await expectProof(page);
      for (const link of await page.locator(".tries a").all()) {
        const before = page.url();
        await link.click();
        expect(page.url()).not.toBe(before);
        await settled(page);
      }
      await page.keyboard.press("ArrowRight");
    });
  }
  await expect(page.locator(".lesson")).toHaveAttribute("data-lesson", "quadratic");
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("radio", { name: "Price" }).check();
  await expect(row(page, "naive")).toContainText("1.0 ×");
  await expect(row(page, "exact")).toContainText(/\d ×/);
});

// The lessons on formulas are worked again here, in JavaScript's own f64, and in f32 and f16 by rounding that.
const f32 = Math.fround;
/** For a positive x. Adding a number whose last place is f16's at x rounds it to the nearest, or to the even one. */
function f16(x) {
  const shift = 2 ** (Math.max(Math.floor(Math.log2(x)), -14) + 42);
  return x + shift - shift;
}
const off = (got, want) => Math.abs(got / want - 1);
const roundoffs = (got, want) => off(got, want) * 2 ** 24;

/** What a figure should be: this f32, or this value to the digits that are shown. */
const single = (want) => (got) => expect(f32(got)).toBe(f32(want));
const near =
  (want, tolerance = 0.006) =>
  (got) =>
    expect(Math.abs(got - want), `${got} against ${want}`).toBeLessThanOrEqual(tolerance * Math.abs(want));
const between = (low, high) => (got) => expect(got > low && got < high, `${got}`).toBe(true);
const text = (want) => (_, got) => expect(got).toBe(want);
const complex = (re, im) => (_, got) => {
  const [, first, sign, second] = got.match(/^(\S+) ([+-]) (\S+)i$/);
  near(re, 1e-6)(Number(first));
  near(im, 1e-6)(Number(sign + second));
};

async function expectFigures(scope, checks) {
  await expect(scope.locator(".computed")).toHaveCount(checks.length);
  for (const [i, shown] of (await scope.locator(".computed").allTextContents()).entries()) {
    const plain = shown.replaceAll("−", "-");
    checks[i](Number(plain.replaceAll(",", "")), plain);
  }
}

function quadratic(b, c) {
  const [root, exactRoot] = [f32(Math.sqrt(f32(f32(b * b) - 4 * c))), Math.sqrt(b * b - 4 * c)];
  const x = (2 * c) / (-b - exactRoot);
  const condition = (x * x + Math.abs(b * x) + c) / Math.abs(x * exactRoot);
  return { school: f32(root - b) / 2, conjugate: f32((2 * c) / f32(-b - root)), x, condition };
}

function halves(terms, round) {
  const half = terms.length >> 1;
  return half ? round(halves(terms.slice(0, half), round) + halves(terms.slice(half), round)) : terms[0];
}

/** The figures of each lesson's text, and those of its answer. */
const formulaLessons = {
  quadratic() {
    const [apart, close] = [quadratic(3000, 1), quadratic(f32(2.2), f32(1.209999))];
    return [
      [apart.school, apart.conjugate, apart.x].map(single),
      [near(roundoffs(close.conjugate, close.x)), near(close.condition), near(apart.condition)],
    ];
  },
  expm1() {
    const z = f32(1e-6);
    const [u, want] = [f32(Math.exp(z)), Math.expm1(z) / z];
    const [kahan, bare] = [f32((u - 1) / f32(Math.log(u))), near(roundoffs(u - 1, Math.expm1(z)))];
    return [
      [single((u - 1) / z), near(roundoffs(u, Math.exp(z))), bare, single(f32(Math.expm1(z)) / z)],
      [single(kahan), near(roundoffs(kahan, want)), bare, near(roundoffs(Math.log(u), z))],
    ];
  },
  conditioning() {
    const [x, small, want] = [f32(1.0001), f32(1e-4), Math.log1p(1e-4)];
    const [log, log1p] = [Math.log(x), Math.log1p(small)];
    return [
      [1 / log, roundoffs(x, 1.0001), roundoffs(log, want), roundoffs(f32(log), log)].map((each) => near(each)),
      [1, roundoffs(log1p, want), roundoffs(f32(log), log1p), roundoffs(f32(log1p), want)].map((each) => near(each)),
    ];
  },
  cuts() {
    // At z = −2i, g is −4 ∓ 2√3.
    const wall = (g, side) => complex(1 + g + Math.log(-g), side * Math.PI);
    return [
      [text("0 + 2i"), text("0 - 2i")],
      [wall(-4 - Math.sqrt(12), -1), wall(-4 + Math.sqrt(12), 1)],
    ];
  },
  derivative() {
    const [s, c] = [Math.sin(1.5), Math.cos(1.5)];
    const cubes = s ** 3 + c ** 3;
    const slope = (Math.exp(1.5) / Math.sqrt(cubes)) * (1 - (1.5 * s * c * (s - c)) / cubes);
    // The least errors are about u^(1/2) and u^(2/3), and less by luck.
    return [
      [between(1e-10, 1e-7), between(1e-13, 1e-10)],
      [text("0"), text("0"), near(slope, 1e-15), near(slope, 1e-15)],
    ];
  },
  summation() {
    const terms = Array.from({ length: 1e5 }, (_, k) => f16(1 / (k + 1)));
    const half = (want) => (got) => expect(f16(got)).toBe(f16(want));
    const [running, exact] = [terms.reduce((sum, x) => f16(sum + x)), terms.reduce((sum, x) => sum + x)];
    const u = 2 ** -24;
    // The total stalls at the 513th term, and the plot has eight lengths to a decade.
    return [
      [between(17 * u, 1e5 * u), between(0, 17 * u), between(0, 2 * u)],
      [half(running), half(exact), between(512, 513 * 10 ** (1 / 8)), half(halves(terms, f16))],
    ];
  },
};

test("the lessons on formulas say what JavaScript computes, and every thing to try works", async ({ page }) => {
  await page.goto("./#v=2&view=tour&lesson=quadratic");
  for (const [name, work] of Object.entries(formulaLessons)) {
    await test.step(name, async () => {
      const [prose, answer] = work();
      await expect(page.locator(".lesson")).toHaveAttribute("data-lesson", name);
      // Nothing that the last lesson's tries changed is left in the link.
      expect(new URL(page.url()).hash).toBe(`#v=2&view=tour&lesson=${name}`);
      await expectFigures(page.locator(".prose"), prose);
      await page.getByText("Show the answer").click();
      await expectFigures(shownAnswer(page), answer);
      for (const link of await page.locator(".answer a, .tries a").all()) {
        const before = page.url();
        await link.click();
        expect(page.url()).not.toBe(before);
        await settled(page);
      }
      await page.keyboard.press("ArrowRight");
    });
  }
});

test("the labs of the lessons on formulas follow their controls, and lead to the other tabs", async ({ page }) => {
  await page.goto("./#v=2&view=tour&lesson=derivative");
  const [box, slope] = [page.getByLabel("Function of x"), lab(page).locator(".caption .computed").first()];
  const type = async (formula) => {
    await box.fill(formula);
    await box.press("Enter");
  };
  for (const unreadable of ["sin(x", "x*y", ""]) {
    await type(unreadable);
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(slope).toBeHidden();
  }
  await type("x^3");
  await expect(slope).toHaveText("6.75");
  // At h = 1 the three give 2.5³ − 1.5³, (2.5³ − 0.5³)/2 and Im (1.5 + i)³.
  await expect(lab(page).locator("tbody tr").first().locator(".digits")).toHaveText(["12.25", "7.75", "5.75"]);

  await page.getByRole("radio", { name: "f16" }).check();
  await lab(page).getByRole("link", { name: "Inspect" }).click();
  await expect(page.locator(".truth")).toContainText("3.375");
  expect(["view", "subject", "format"].map((name) => setting(page, name))).toEqual(["inspect", "x^3", "f16"]);

  // The lesson on division that follows must not take that formula, nor this arithmetic, along to Rank.
  await follow(page, "v=2&view=inspect&subject=2*x&arithmetic=ftz");
  await page.getByRole("navigation").getByRole("link", { name: "Tour" }).click();
  await page.getByRole("link", { name: "Smith" }).click();
  await expect(page.locator(".prose")).toContainText("first multiply both operands");
  await page.getByRole("radio", { name: "Ranking" }).check();
  await row(page, "smith").getByRole("link").click();
  await expect.poll(() => setting(page, "view")).toBe("survey");
  expect(["subject", "format", "arithmetic"].map((name) => setting(page, name))).toEqual([null, "e4m3", null]);

  await follow(page, "v=2&view=tour&lesson=cuts");
  await expect(lab(page).locator('[data-scheme="formula"]')).toContainText("No point is astray");
  await expect(lab(page).locator('[data-scheme*="complex(1, 0)"]')).toContainText("of the points are astray");

  await follow(page, "v=2&view=tour&lesson=summation&terms=tenths");
  let total = 0;
  for (let i = 0; i < 1e5; i++) total = f32(total + f32(0.1));
  single(total)(Number(await lab(page).locator("tbody tr:last-child .digits").first().textContent()));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("a lesson's link holds what was changed, and every lesson fits", async ({ page }) => {
    await page.goto("./#v=1&view=tour&lesson=overflow&divisor=30");
    await expect(page.getByRole("radio", { name: "e4m3" })).toBeChecked();
    await expect(page.locator(".culprit")).toContainText("900");
    expect(
      await page
        .locator("math mfrac")
        .first()
        .evaluate((bar) => bar instanceof MathMLElement),
    ).toBe(true);
    await page.getByRole("link", { name: "Reset the lab" }).tap();
    await expect(page.getByLabel("Divisor")).toHaveValue("3+4i");

    const names = [...lessons.map(([name]) => name), ...Object.keys(formulaLessons)];
    for (const [i, name] of [...names.entries()].reverse()) {
      await page.getByRole("group", { name: "Lessons" }).getByRole("link").nth(i).tap();
      await expect(page.locator(`[data-lesson="${name}"] .predict`)).toBeVisible();
      await settled(page);
      await expectAccessible(page, name);
    }
    await page.getByRole("cell", { name: "20", exact: true }).tap();
    await page.getByRole("button", { name: "Step x to the value above" }).tap();
    await expect(page.locator(".values td.chosen")).toHaveText("22");
    await expect.poll(() => setting(page, "dividend")).toBe("22+0i");
  });
});
