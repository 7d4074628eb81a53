import { viewNames } from "../../web/page/state.ts";
import { smallWork, test } from "../fixtures.js";
import { expectFlat, openOnScales, roam } from "../memory.js";

test.use({ viewport: { width: 200, height: 300 } });

test("memory is flat over 200 changes from view to view", async ({ page }) => {
  const changed = (n) => `seed=${n}&dividend=${n + 1}&viewport=0,${1 + n / 8},0,1&at=z=${n}`;
  // Its programs are kept once they are made, so one round of it must run to the end.
  const subject = (n) => (n % 3 === 1 ? "&subject=z*z-1" : "");
  const round = (n) =>
    viewNames.map((view) => ({
      link: `v=2&view=${view}&${smallWork}&format=e5m2&${changed(n)}${subject(n)}`,
      wait: n % 8 === 0,
    }));
  // They count down, so that both weighings are of round 0.
  const rounds = (length) => Array.from({ length }, (_, i) => round(length - 1 - i)).flat();
  const weigh = await openOnScales(page, "view=census");
  const steps = rounds(Math.ceil(200 / viewNames.length));
  // WebAssembly's memory never shrinks, so it shows the busiest moment so far. The first pass lets it get there.
  await roam(page, steps);
  const before = await weigh();
  await roam(page, steps);
  expectFlat(before, await weigh());
});
