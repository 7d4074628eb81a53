import { expect, expectClassesOfTheCPU, panel, row, sharpMaps, test } from "../fixtures.js";

test("without WebGPU, the page says so and computes the maps in WebAssembly", async ({ page }) => {
  await page.goto("./#v=1&schemes=naive,smith&map=parts");
  await sharpMaps(page);
  await expect(page.getByText("WebGPU is not available here")).toBeVisible();
  await expect(page.locator(".adapter")).toHaveText("CPU · WebAssembly");
  expect((await expectClassesOfTheCPU(page, "naive", { format: "f32", view: "parts" })).size).toBeGreaterThanOrEqual(3);

  await page.getByLabel("Arithmetic").selectOption("hardware");
  await expect(page.getByRole("alert").first()).toHaveText(/hardware/i);
  await page.goBack();
  await sharpMaps(page);

  await panel(page, "smith").locator(".frame").press("Enter");
  await expect(row(page, "smith")).toHaveAttribute("aria-current", "true");
});
