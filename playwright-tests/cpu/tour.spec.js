import { expectAccessible } from "../access.js";
import { expect, row, setting, sharpMaps, test } from "../fixtures.js";

const lab = (page) => page.getByRole("region", { name: "The lab" });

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
  await expect(lab(page).locator("table, canvas").first()).toBeVisible();
  if (await page.locator(".maps").count()) await sharpMaps(page);
}

test("every lesson answers its question, and every thing to try works", async ({ page }) => {
  await page.goto("./#v=1&view=tour");
  for (const [name, answer, expectProof] of lessons) {
    await test.step(name, async () => {
      await expect(page.locator(".lesson")).toHaveAttribute("data-lesson", name);
      await expect(page.locator(".predict")).toBeVisible();
      expect(new URL(page.url()).hash).toBe(`#v=1&view=tour${name === "numbers" ? "" : `&lesson=${name}`}`);
      await expect(page.locator(".answer")).toHaveCount(0);
      await page.getByText("Show the answer").click();
      await expect(page.locator(".answer")).toHaveText(answer);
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
  await page.getByRole("radio", { name: "Price" }).check();
  await expect(row(page, "naive")).toContainText("1.0 ×");
  await expect(row(page, "exact")).toContainText(/\d ×/);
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

    for (const [i, [name]] of [...lessons.entries()].reverse()) {
      await page.getByRole("list", { name: "Lessons" }).getByRole("link").nth(i).tap();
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
