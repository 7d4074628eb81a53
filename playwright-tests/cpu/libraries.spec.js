import { expect, follow, panel, setting, sharpMaps, test } from "../fixtures.js";

async function shareOf(page, name) {
  await expect(panel(page, name)).toBeVisible();
  await sharpMaps(page);
  return (await panel(page, name).textContent()).match(/[\d.]+% fail/)[0];
}

test("a library is mapped under its own arithmetic, and named", async ({ page }) => {
  await page.goto("./#v=1&schemes=xla");
  const bare = await shareOf(page, "xla");

  await follow(page, "v=1&view=schemes&search=JAX");
  await page.getByRole("link", { name: "Map it" }).click();
  const own = await shareOf(page, "jax");
  expect(own).not.toBe(bare);
  expect(setting(page, "arithmetic")).toBe("ftz+fma");
  await expect(panel(page, "jax")).toContainText("JAX 0.10.2 (CPU with AVX2), under ftz+fma");

  await follow(page, "v=1&schemes=xla&arithmetic=ftz+fma");
  expect(await shareOf(page, "xla")).toBe(own);
  await follow(page, "v=1&schemes=jax");
  expect(await shareOf(page, "jax")).toBe(own);
});

test("a map of special operands alone gives no share", async ({ page }) => {
  await page.goto("./#v=1&schemes=naive&map=plane&vary=dividend&fixed=0");
  await sharpMaps(page);
  await expect(panel(page, "naive")).toContainText("only special operands");
  await expect(page.locator("main")).not.toContainText("fails on");
});
