import { expect, test } from "./fixtures.js";

test("the lesson on GPUs asks the adapter itself, and names it", async ({ page }) => {
  await page.goto("./#v=1&view=tour&lesson=gpu");
  await expect(page.locator(".prose")).toContainText(/SwiftShader.*stands in for a GPU/i);
  await page.getByText("Show the answer").click();
  // SwiftShader flushes subnormals.
  await expect(page.locator(".answer")).toContainText("flushed to zero");
  await page.getByRole("link", { name: "Show it in the lab" }).click();
  await expect(page.locator('[data-arithmetic="hardware"]')).toContainText("nan");
  await expect(page.locator('[data-arithmetic="ieee"]')).toContainText("exact");
});
