import { viewNames } from "../../web/page/state.ts";
import { smallWork } from "../fixtures.js";
import { expect, test } from "./browser.js";

const hasWebGPU = () => test.info().project.name === "firefox";
const textOf = (page, selector) =>
  page.evaluate(
    (selector) => Array.from(document.querySelectorAll(selector), (e) => e.textContent).join("\n"),
    selector,
  );

/** Waits until the page says this and nothing on show is being computed, and checks that nothing has gone wrong. */
async function expectShown(page, selector, pattern) {
  const state = async () => {
    const alerts = await textOf(page, "[role=alert]");
    const busy = await page.evaluate(() => document.querySelector("[aria-busy=true]") !== null);
    return alerts ? `alert: ${alerts}` : !busy && pattern.test(await textOf(page, selector));
  };
  await expect
    .poll(state, { message: `${selector} should match ${pattern}`, intervals: [100], timeout: 400_000 })
    .toBeTruthy();
  expect(await textOf(page, "[role=alert]")).toBe("");
}

const expectTheUsualDevice = (page) => expectShown(page, ".adapter", hasWebGPU() ? /^Software WebGPU / : /^CPU /);

/** The pixels of each sharp map, as a digest, with the number of its colours. */
function maps(page) {
  return page.evaluate(() =>
    Promise.all(
      Array.from(document.querySelectorAll('.panel[data-stage="sharp"] canvas'), async (shown) => {
        const copy = new OffscreenCanvas(shown.width, shown.height).getContext("2d");
        copy.drawImage(shown, 0, 0);
        const { buffer } = copy.getImageData(0, 0, shown.width, shown.height).data;
        const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", buffer)).join();
        return { side: shown.width, colours: new Set(new Uint32Array(buffer)).size, digest };
      }),
    ),
  );
}

test("the first screen's maps have the CPU's pixels", async ({ page }) => {
  await page.open("");
  await expectShown(page, ".findings", /naive fails on \d.*% of them.* exact on none\./);
  await expectTheUsualDevice(page);
  const first = await maps(page);
  expect(first).toHaveLength(5);
  expect(first[0].colours).toBeGreaterThanOrEqual(5);

  await page.open("view=schemes&device=cpu");
  await expectShown(page, ".adapter", /^CPU /);
  await page.open("device=cpu");
  await expectShown(page, ".findings", /naive fails/);
  expect(await maps(page)).toEqual(first);
});

/** For each view, and for some more states: the button that starts its work, and what it then shows. */
const views = {
  tour: { shows: [".prose", /\w/] },
  map: { shows: [".panel .figure", /% fail/] },
  inspect: { shows: [".steps", /a\*c/] },
  survey: { shows: [".task-result", /1,000 quotients in f32/] },
  // A whole census would take minutes.
  census: { click: "Take the census", cancelAt: /Counting: [\d.<]+%/, shows: [".task-status", /Stopped/] },
  audit: { click: "Try an example", shows: [".task-result", /exact/] },
  libraries: { shows: ["main", /Smith/] },
  "map&drawer=editor": {
    ready: ["textarea", /func /],
    click: "Run",
    shows: ['.panel[data-scheme="yours"] .figure', /% fail/],
  },
  fractal: { shows: [".panel .figure", /%/] },
  "map&subject=clog&picture=both": { shows: [".panel .figure", /%/] },
  accuracy: { settings: "subject=sin", shows: [".verdict", /That held\./] },
  "inspect&subject=exp(z)-1&at=z=1e-6i": { shows: ["main", /unstable/] },
  probe: {
    shows: [".verdict", /Argand is right on this adapter/],
    withoutWebGPU: ["main", /no WebGPU adapter to examine/],
  },
  speed: { click: "Run the benchmark", shows: [".speed", /naive/] },
};

test("every view does its work", async ({ page }) => {
  test.slow();
  for (const view of new Set([...viewNames, ...Object.keys(views)])) {
    await test.step(view, async () => {
      const { settings = "", ready, click, cancelAt, shows, withoutWebGPU = shows } = views[view];
      await page.open(`v=2&view=${view}&${smallWork}&${settings}`);
      await expectShown(page, "h1", /\w/);
      if (ready) {
        await expect
          .poll(() => page.evaluate((selector) => document.querySelector(selector).value, ready[0]))
          .toMatch(ready[1]);
      }
      if (click) await page.click(click);
      if (cancelAt) {
        await expect.poll(() => textOf(page, ".task-status")).toMatch(cancelAt);
        await page.click("Stop");
      }
      await expectShown(page, ...(hasWebGPU() ? shows : withoutWebGPU));
      // The page would have moved to the CPU had the adapter failed.
      await expectTheUsualDevice(page);
      expect(await textOf(page, ".note")).not.toContain("WebGPU failed");
    });
  }
});
