import { expect, test } from "./fixtures.js";
import { expectFlat, openOnScales, roam } from "./memory.js";

test.use({ viewport: { width: 200, height: 300 } });

test("memory is flat over 200 changes of a map's view, on WebGPU", async ({ page }) => {
  const link = (i) => `schemes=naive&format=e4m3&map=plane&viewport=${i},${i + 1},0,1`;
  // They count down, so that both weighings are of the same view.
  const steps = (length) => Array.from({ length }, (_, i) => ({ link: link(length - i), wait: i % 10 === 9 }));
  const weigh = await openOnScales(page, link(0));
  await roam(page, steps(20));
  const before = await weigh();
  expect(before.buffers).toBeGreaterThan(0);
  await roam(page, steps(200));
  expectFlat(before, await weigh());
});
