import { expect, follow, row, setting, test } from "../fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the inspector flips bits, draws the grid and writes code", async ({ page }) => {
  await page.goto("./#v=2&view=inspect&format=f32&dividend=0.1+1.5i&divisor=1");
  const part = (name) => page.locator(`[data-part="${name}"]`);
  const value = (name) => part(name).getByRole("status");

  await test.step("bits, by mouse and by keyboard", async () => {
    await expect(value("a")).toHaveText("0.1");
    await expect(part("a")).toContainText("exactly 0.100000001490116119384765625");
    await part("a").getByRole("button", { name: "sign" }).click();
    await expect(page.locator(".truth .digits").first()).toHaveText("-0.1");

    await part("c").getByRole("button", { name: "sign" }).focus();
    for (const key of ["End", "ArrowLeft", "Space", "ArrowUp", "ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
    await expect(part("c")).toContainText(`exactly ${(1 + 3 * 2 ** -23).toFixed(23)}`);
    await expect(part("c").getByRole("button", { name: "fraction bit 1", exact: true })).toBeFocused();
    await expect.poll(() => setting(page, "divisor")).toBe("1.0000004+0i");

    await page.getByRole("button", { name: "Step d to the value above" }).click();
    await expect(part("d")).toContainText("subnormal");
  });

  await test.step("a way through a NaN leads back", async () => {
    await part("b").getByRole("button", { name: "fraction bit 21" }).click();
    await part("b").getByRole("button", { name: "exponent bit 7" }).click();
    await expect(value("b")).toHaveText("nan");
    await expect(page.getByText("there is no grid around it")).toBeVisible();
    await part("b").getByRole("button", { name: "exponent bit 7" }).click();
    await expect(value("b")).toHaveText("1.75");
  });

  await test.step("the grid and its table", async () => {
    await follow(page, "v=2&view=inspect&format=e4m3&dividend=256&divisor=16+0.015625i&detail=smith");
    const smith = page.getByRole("region", { name: "Results on the grid" }).getByRole("row", { name: /[ ,]smith[ ,]/ });
    await expect(smith.getByRole("cell")).toHaveText([/\d/, "0", "+8", "underflow"]);
    // Unlike boundingBox, this leaves out the strokes.
    const boxOf = (shape) => shape.getBoundingClientRect().toJSON();
    const [plane, pin] = await Promise.all(
      [".neighbourhood .border", ".plane .chosen rect"].map((part) => page.locator(part).evaluate(boxOf)),
    );
    expect(pin.y + pin.height / 2).toBeCloseTo(plane.y, 0);
    await expect(page.locator(".facts")).toContainText("≈ 16");
  });

  await test.step("copy as", async () => {
    const code = page.locator(".copy-as pre");
    await expect(code).toContainText("e4m3(d / c)");
    await expect(page.locator(".copy-as .note")).toContainText("Go has no e4m3");
    await row(page, "naive").getByRole("button").click();
    for (const [language, text] of [
      ["C++", "volatile double t1 = e4m3(a * c);"],
      ["Python", 'show("naive"'],
      ["GLSL", "uvec2 argand_cdiv_naive_e4m3(uvec2 z, uvec2 w)"],
      ["C and CUDA", "argand_cfloat argand_cdiv_naivef(argand_cfloat z, argand_cfloat w)"],
      ["WGSL", "fn argand_cdiv_naive_e4m3("],
    ]) {
      await page.getByRole("radio", { name: language }).check();
      await expect(code).toContainText(text);
    }
    await page.getByRole("button", { name: "Copy", exact: true }).click();
    await expect(page.getByText("Copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await code.textContent());
  });
});

async function type(page, label, text) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

const headings = (page) => page.getByRole("region", { name: "Results", exact: true }).getByRole("columnheader");
const traces = (page) => page.locator(".trace h2");

test("the inspector works functions and formulas", async ({ page }) => {
  const subject = encodeURIComponent("(1 - cos(x))/x^2");
  await page.goto(`./#v=2&view=inspect&subject=${subject}&real=x&format=f64&at=x=1e-5`);

  await test.step("the operation to blame, and a rewrite", async () => {
    const x = 1e-5;
    await expect(row(page, "formula").locator(".digits")).toHaveText([String((1 - Math.cos(x)) / (x * x))]);
    await expect(page.locator(".bit-row")).toHaveCount(1);
    await expect(page.locator(".steps .culprit code")).toHaveText("1 - cos(x)");
    // It is x²/2 − x⁴/24.
    await expect(page.locator(".steps .culprit")).toContainText("true 4.99999999995833");
    await expect(page.locator(".cause")).toHaveText("unstable");
    await expect(page.locator(".condition b")).toHaveText(((x * x) / 6).toExponential(1));
    await expect(page.locator(".offered math")).toBeVisible();
    await page.getByRole("button", { name: "Add to the candidates" }).click();
    await expect(row(page, "2*sin(x/2)^2/x^2")).toContainText(/exact|close/);
    await expect(page.locator(".copy-as pre")).toContainText("f(x) = 2*sin(x/2)^2/x^2");
    const languages = page.getByRole("radiogroup", { name: "Copy as" });
    await expect(languages.getByRole("radio")).toHaveCount(3);
    await expect(languages.getByRole("radio", { name: "WGSL" })).toBeChecked();
    await languages.getByRole("radio", { name: "C and CUDA" }).check();
    await expect(page.locator(".copy-as pre")).toContainText("double argand_f(double x)");
  });

  await test.step("a bad value names its variable, and leaves nothing of the last", async () => {
    await type(page, "x", "1+2i");
    await expect(page.getByRole("alert")).toContainText(/x is real/i);
    await expect(page.locator(".copy-as pre, .steps, .offered")).toHaveCount(0);
    await type(page, "x", "2");
    await page.getByRole("button", { name: "sign" }).click();
    await expect(page.getByRole("textbox", { name: "x", exact: true })).toHaveValue("-2");
  });

  await test.step("two results, an integer, and an undecided value", async () => {
    await follow(page, "v=2&view=inspect&subject=sincos&at=x=0");
    await expect(page.locator(".truth .digits")).toHaveText(["0", "1"]);
    await expect(headings(page).nth(1)).toHaveText(/sin/i);
    await follow(page, "v=2&view=inspect&subject=ldexp&at=x=3");
    await expect(page.locator(".variable")).toHaveCount(2);
    await expect(page.locator(".bit-row")).toHaveCount(1);
    await follow(page, "v=2&view=inspect&subject=sqrt(-1+i*(exp(x)*exp(-x)-1))&real=x&at=x=0.5");
    await expect(page.locator(".truth")).toContainText("undecided");
    await expect(row(page, "formula").locator("mark")).toHaveCount(0);
  });
});

test("the inspector keeps to what was chosen and typed", async ({ page }) => {
  const division = "v=2&view=inspect&dividend=3+4i&divisor=2";
  await page.goto(`./#${division}&given=${1.5 + 16 * 2 ** -23}+2i&detail=given`);

  await test.step("the user's own result", async () => {
    await expect(page.locator("tr[data-scheme]").first().getByRole("cell")).toContainText([
      "1.50000",
      "2",
      "wrong",
      "16",
    ]);
    await expect(page.locator(".trace")).toContainText("No scheme in the table gives the same bits");
    await type(page, "Your result", "1.5+2i");
    await page.locator(".trace").getByRole("button", { name: "smith", exact: true }).click();
    await expect(traces(page)).toHaveText(["smith step by step"]);
    for (const change of [
      () => type(page, "Divisor", "4"),
      () => page.getByRole("button", { name: "sign" }).first().click(),
      () => page.getByRole("radio", { name: "f64" }).check(),
    ]) {
      await type(page, "Your result", "1");
      await expect(row(page, "given")).toBeVisible();
      await change();
      await expect(row(page, "given")).toHaveCount(0);
      await expect(page.getByLabel("Your result")).toHaveValue("");
    }
  });

  // Flushing turns this subnormal dividend to zero, which spoils every scheme but exact.
  const subnormal = `v=2&view=inspect&dividend=${2 ** -130}&divisor=1&schemes=exact,smith`;
  await test.step("the scheme stays under another arithmetic, or says why it cannot", async () => {
    await follow(page, subnormal);
    await expect(row(page, "exact")).toHaveAttribute("aria-current", "true");
    await page.getByLabel("Arithmetic", { exact: false }).first().selectOption("ftz");
    await expect(row(page, "smith").locator(".digits").first()).toHaveText("0");
    await expect(row(page, "exact")).toHaveAttribute("aria-current", "true");
    await follow(page, `${division}&detail=widen&format=f64`);
    await expect(page.locator(".trace")).toContainText("does not run in f64");
    await expect(page.locator(".copy-as pre")).toHaveCount(0);
  });

  await test.step("both sides of a difference", async () => {
    await follow(page, `${subnormal}&detail=smith&against=ftz`);
    await expect(traces(page)).toHaveText(["smith under ieee", "smith under ftz"]);
    await expect(page.getByText("give different bits")).toBeVisible();
    await page.getByLabel("Compare with").selectOption("naive");
    await expect(traces(page)).toHaveText(["smith step by step", "naive step by step"]);
    await page.getByLabel("Compare with").selectOption("");
    await expect(traces(page)).toHaveCount(1);
  });

  await test.step("typed digits outlast a narrow format, and an edit of the other part", async () => {
    await follow(page, "v=2&view=inspect&format=e4m3&dividend=0.123456+3i&divisor=1");
    await expect(page.locator('[data-part="a"]')).toContainText("0.123456 was rounded to exactly 0.125");
    await expect(page.locator(".notes")).toContainText("was rounded");
    await page.locator('[data-part="b"]').getByRole("button", { name: "sign" }).click();
    await expect(page.getByLabel("Dividend")).toHaveValue("0.123456-3i");
    await page.getByRole("radio", { name: "f64" }).check();
    await expect(page.locator(".truth .digits")).toHaveText(["0.123456", "-3"]);
  });

  await test.step("on a phone the answer comes before the bits", async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    const [answer, bits] = await Promise.all([".results", ".operands"].map((part) => page.locator(part).boundingBox()));
    expect(answer.y).toBeLessThan(bits.y);
  });
});
