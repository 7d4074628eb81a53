import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Checks that the page has no serious finding from axe, and does not scroll sideways. */
export async function expectAccessible(page, what) {
  // The legacy mode spares a second page, which only frames need.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  const findings = [
    ...grave.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ...(overflow > 0 ? [`the page scrolls sideways by ${overflow} px`] : []),
  ];
  expect.soft(findings, what).toEqual([]);
}
