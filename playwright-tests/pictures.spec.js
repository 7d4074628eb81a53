import { expect, panel, pixelsOf, setting, sharpMaps, test } from "./fixtures.js";

// A phone's pictures are small, and so quick to compute.
test.use({ viewport: { width: 390, height: 1400 } });

const picturesOf = async (page) =>
  Promise.all((await page.locator(".panel canvas").all()).map(async (c) => (await pixelsOf(c)).colours.join("")));

async function clickAt(figure, across, down) {
  const frame = figure.locator(".frame");
  const { width, height } = await frame.boundingBox();
  await frame.click({ position: { x: width * across, y: height * down } });
}

test("one bad division spoils a Newton fractal, alike on WebGPU and on the CPU", async ({ page }) => {
  await page.goto("./#v=1&view=fractal&schemes=naive,smith");
  await sharpMaps(page);
  await expect(page.locator(".provenance")).toHaveText(/2\^59.* on .*software/);
  await expect(panel(page, "naive").locator(".figure")).toHaveText(/^[1-9][\d.]*% fail/);
  await expect(panel(page, "smith").locator(".figure")).toHaveText("0% fail");
  const onWebGPU = await picturesOf(page);

  await test.step("a click follows a pixel to the division that failed", async () => {
    await clickAt(panel(page, "smith"), 0.55, 0.47);
    await expect(page.locator(".verdict")).toHaveText(/smith in f32 reaches .*No division fails\./);
    await clickAt(panel(page, "naive"), 0.55, 0.47);
    await expect(page.locator(".verdict")).toHaveText(/naive in f32 reaches a NaN.* that of step 2\./);
    await page.locator('tr[aria-current="true"] a').click();
    await expect(page.locator(".steps .culprit")).toContainText("overflow");
    await page.goBack();
  });

  await test.step("the CPU draws the very same pictures", async () => {
    await page.goto("./#v=1&view=fractal&schemes=naive,smith&device=cpu");
    await expect(page.locator(".provenance")).toContainText("on CPU (WebAssembly)");
    await sharpMaps(page);
    expect((await picturesOf(page)).map((picture, i) => picture === onWebGPU[i])).toEqual([true, true]);
  });

  await test.step("without the scale, the textbook division does as well", async () => {
    await page.getByLabel("Scale s").fill("1");
    await page.keyboard.press("Enter");
    await expect(panel(page, "naive").locator(".figure")).toHaveText("0% fail");
  });

  await test.step("the formats stand side by side", async () => {
    await page.getByLabel("Side by side").selectOption("naive");
    await expect(page.locator(".panel figcaption > b")).toHaveText(["e4m3", "e5m2", "f16", "bf16", "f32", "f64"]);
    await expect(page.locator(".provenance")).toContainText("f32 and f64");
    await sharpMaps(page);
  });
});

test("a function's pictures show the wrong quadrant, and say where each was computed", async ({ page }) => {
  await page.goto("./#v=1&view=pictures");
  await sharpMaps(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await expect(page.locator(".provenance")).toHaveText(/CPU \(WebAssembly\) for .*software\) for textbook\./);
  const byAtan = await page.locator(".panel").first().getAttribute("data-scheme");
  expect(byAtan).toContain("atan(y/x)");
  await expect(panel(page, byAtan).locator(".figure").last()).toHaveText("50.0% fail");
  await expect(panel(page, "precise").locator(".figure").last()).toHaveText("0% fail");
  await page.getByText("As a table").click();
  await expect(page.getByRole("region", { name: "Pixels by colour" }).locator("tbody th")).toHaveCount(3);

  const values = (form) => page.locator(`tr[data-scheme="${form}"] .digits div`);
  await test.step("the keyboard picks a pixel, whose root is the root", async () => {
    const before = setting(page, "at");
    await panel(page, byAtan).first().locator(".frame").focus();
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => setting(page, "at")).not.toBe(before);
    expect(setting(page, "at")).toMatch(/^z=-[01]\.?\d*\+0\.\d+i$/);
    const z = setting(page, "at").slice(2).split("+").map(Number.parseFloat);
    const missOf = async (form, sign) => {
      const [re, im] = (await values(form).allTextContents()).map(Number.parseFloat);
      return Math.hypot(re * re - im * im - sign * z[0], 2 * re * im - sign * z[1]);
    };
    await expect.poll(() => missOf("precise", 1)).toBeLessThan(1e-6);
    expect(await missOf(byAtan, -1)).toBeLessThan(1e-6);
  });

  await test.step("a typed zero picks the side of the cut", async () => {
    await page.getByLabel("At the point z").fill("-4-0i");
    await page.keyboard.press("Enter");
    await expect(values("precise")).toHaveText(["0", "-2 i"]);
  });

  await test.step("the link holds the view", async () => {
    await page.getByRole("radio", { name: "Whole" }).check();
    await expect(page.locator(".panel .ticks.x span").first()).toHaveText("−2128");
    await page.getByRole("button", { name: "Zoom in" }).click();
    await expect.poll(() => setting(page, "viewport")).toBe("-0.5,0.5,-0.5,0.5");
    await expect(page.locator(".maps")).toContainText("csqrt in f32. The axes are logarithmic");
    await sharpMaps(page);
    await page.goBack();
    await expect(page.locator(".panel .ticks.x span").first()).toHaveText("−2128");
  });

  await test.step("every complex function's textbook form is that function", async () => {
    const names = "sqrt exp log log10 pow sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh".split(" ");
    const classes = await page.evaluate(async (names) => {
      const lab = (await import("./lab.js")).spawnLab();
      const at = (name) => {
        const values = { z: "0.5+0.75i", ...(name === "pow" && { w: "1.5+0.5i" }) };
        return lab.call("explain", { subject: `c${name}`, format: "f32", arguments: values });
      };
      const explained = await Promise.all(names.map(at));
      return explained.map(({ schemes }) => schemes.find(({ name }) => name === "textbook").class);
    }, names);
    expect(classes.filter((name) => name !== "exact" && name !== "close")).toEqual([]);
  });
});
