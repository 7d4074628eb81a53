import { expect, row, setting, test } from "../fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the inspector flips bits, draws the grid and writes code", async ({ page }) => {
  await page.goto("./#v=1&view=inspector&format=f32&dividend=0.1+1.5i&divisor=1");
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
    await page.goto("./#v=1&view=inspector&format=e4m3&dividend=256&divisor=16+0.015625i&detail=smith");
    const smith = page.getByRole("region", { name: "Results on the grid" }).getByRole("row", { name: /[ ,]smith[ ,]/ });
    await expect(smith.getByRole("cell")).toHaveText([/\d/, "0", "+8", "underflow"]);
    const [plane, pin] = await Promise.all(
      [".neighbourhood .border", ".plane .chosen rect"].map((part) => page.locator(part).boundingBox()),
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
      ["Python", 'print("naive:"'],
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
