import { expectAccessible } from "./access.js";
import { expect, test } from "./fixtures.js";

const line = (page, name, variant) => page.locator(`tr[data-scheme="${name}"][data-variant="${variant}"]`);

test("the benchmark plots the adapter's own accuracy against its speed", async ({ page }) => {
  await page.goto("./#v=1&view=speed&schemes=naive,exact&timedOperands=bits&timedFunctions=fast.sin");
  const run = page.getByRole("button", { name: "Run the benchmark" });
  await run.click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled.")).toBeVisible();

  await run.click();
  await expect(page.locator(".speed > .caption")).toContainText(/f32 on .*software/);
  for (const path of ["integer", "tuned", "Array.Set"]) {
    await expect(line(page, "exact", path).locator("td").nth(3)).toHaveText("100%");
  }
  // On any bits, the squares of the naive scheme leave the range about half of the time.
  await expect(line(page, "naive", "ieee").locator("td").nth(4)).toHaveText(/^5\d(\.\d)?%$/);
  await expect(line(page, "fast.sin", "hardware")).toContainText(/\d×/);

  const marks = page.locator(".speed-plot .mark");
  await expect(marks).toHaveCount(5);
  const heightOf = async (kind) => (await page.locator(`.mark[data-kind="${kind}"] circle`).first().boundingBox()).y;
  expect(await heightOf("exact")).toBeLessThan((await heightOf("hardware")) - 100);
  await expectAccessible(page, "the benchmark");
});
