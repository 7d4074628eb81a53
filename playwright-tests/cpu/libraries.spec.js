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

test("a search finds a library's cards, and only those", async ({ page }) => {
  await page.goto("./#v=2&view=libraries");
  await expect(page.locator(".scheme").nth(15)).toBeVisible();
  const cards = () => page.locator(".scheme").evaluateAll((all) => all.map((card) => card.dataset.scheme).sort());
  for (const [search, schemes, note] of [
    ["NumPy 2.5.4", ["numpy"]],
    ["numpy v1.26", ["numpy"], "Version 1.26 was not checked"],
    ["Rust", ["naive"], "num-complex"],
    ["Thrust", ["cuda"]],
    ["Clang", ["annex-g", "libgcc"], "On most Linux systems clang links libgcc"],
    ["std::complex", ["annex-g", "libgcc"], "runtime library"],
    ["cuda::std::complex", ["libcudacxx"]],
    ["Python", ["smith", "xla"]],
    ["Python 3.11", ["smith"], "divides by the scheme smith"],
    ["eigen-3.4.0", ["naive"]],
    ["Go", ["go"]],
    ["kok", ["kokkos"]],
    ["abacus", [], "Nothing here is called “abacus”"],
  ]) {
    await page.getByRole("searchbox").fill(search);
    expect(await cards(), search).toEqual(schemes);
    if (note) await expect(page.getByRole("status")).toContainText(note);
  }
});
