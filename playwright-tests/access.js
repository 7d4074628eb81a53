import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export async function expectToFit(page, what) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${what} scrolls sideways`).toBeLessThanOrEqual(0);
}

/** Checks that the page has no serious finding from axe, and does not scroll sideways. */
export async function expectAccessible(page, what) {
  // The legacy mode spares a second page, which only frames need.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = grave.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  expect.soft(findings, what).toEqual([]);
  await expectToFit(page, what);
}
