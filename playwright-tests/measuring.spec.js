import { readFile } from "node:fs/promises";
import { expectAccessible } from "./access.js";
import { expect, test } from "./fixtures.js";

async function saved(page, button) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return readFile(await (await download).path(), "utf8");
}

test("a function's error is measured on the adapter, and the adapter is probed", async ({ page }) => {
  await page.goto("/#v=1&view=ulps&tries=1000");
  await expect(page.locator(".verdict")).toContainText("That held.");
  await expect(page.locator(".error-plot .column")).toHaveCount(128);
  await page.locator(".error-plot .column").nth(100).hover();
  await expect(page.locator(".error-plot .caption")).toContainText("sin(");
  await expect(page.getByText("the adapter’s own floats")).toBeVisible();
  const [x, , want] = await page.getByRole("region", { name: "Measured error" }).locator(".digits").allTextContents();
  expect(Math.fround(want)).toBe(Math.fround(Math.sin(Math.fround(x))));

  // SwiftShader's own sine is wrong in the third digit here.
  await page.goto("/#v=1&view=ulps&tier=fast&from=1e-5&to=1e-5");
  await expect(page.getByRole("cell", { name: "1.0016665e-05" })).toBeVisible();

  await page.getByRole("textbox", { name: "From" }).fill("2");
  await page.getByRole("textbox", { name: "From" }).press("Enter");
  await expect(page.getByRole("alert")).toContainText("put the lower end first");

  await page.goto("/#v=1&view=probe");
  await expect(page.locator('[data-key="subnormal-results"] mark')).toHaveText("flushed");
  await expect(page.locator('[data-key="reassociation"] .digits')).toHaveText("kept");
  expect(await saved(page, "Save as Markdown")).toContain("| sin(1e10) | 1 | no |");
  expect(JSON.parse(await saved(page, "Save as JSON"))).toMatchObject({ version: 1, faults: [], fusedFMA: false });
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page, "the report card");
});

test("on the CPU a complex function is measured by part, and there is nothing to probe", async ({ page }) => {
  await page.goto("/#v=1&view=probe&device=cpu");
  await expect(page.getByText("no WebGPU adapter to examine")).toBeVisible();
  await page.goto("/#v=1&view=ulps&device=cpu&function=csqrt&format=f64&tries=200");
  await expect(page.getByRole("region", { name: "Measured error" }).getByRole("rowheader")).toHaveText([
    "re",
    "im",
    "norm",
  ]);
  await expect(page.locator(".verdict")).toContainText("That held.");
  await page.goto("/#v=2&view=probe&device=cpu");
  await page.getByRole("button", { name: "Use WebGPU" }).click();
  await expect(page.getByRole("progressbar", { name: "Probing" })).toBeVisible();
});
