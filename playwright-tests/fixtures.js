import { test as base, expect } from "@playwright/test";

export { expect };

/**
 * The page writes nothing to the console when all is well. Validation errors, lost devices, Go's panics and its exit
 * all end up there or in an alert, so either fails a test, unless the test has taken it out of `faults`.
 */
export const test = base.extend({
  faults: [
    async ({ page }, use) => {
      const faults = [];
      page.on("console", (message) => {
        if (!isBrowserChatter(message.text())) faults.push(`${message.type()}: ${message.text()}`);
      });
      page.on("pageerror", (error) => faults.push(String(error)));
      await use(faults);
      expect(faults).toEqual([]);
      expect(await page.getByRole("alert").allTextContents()).toEqual([]);
    },
    { auto: true },
  ],
});

function isBrowserChatter(text) {
  return /^No available adapters|GPU stall due to ReadPixels/.test(text);
}

export const panel = (page, scheme) => page.locator(`.panel[data-scheme="${scheme}"]`);
export const row = (scope, scheme) => scope.locator(`tr[data-scheme="${scheme}"]`);
export const tab = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true });
export const setting = (page, name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

/** Waits until the maps are sharp, and checks that none is blank. */
export async function sharpMaps(page) {
  await expect(page.locator('.maps[aria-busy="false"]')).toBeVisible();
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  const canvases = await page.locator('.panel[data-stage="sharp"] canvas').all();
  expect(canvases).toHaveLength(await page.locator(".panel").count());
  for (const canvas of canvases) {
    const { colours } = await pixelsOf(canvas);
    expect(colours.filter((colour) => !colour.endsWith("ff") || colour === "#000000ff")).toHaveLength(0);
  }
}

/** A canvas's pixels as #rrggbbaa, row by row. */
export async function pixelsOf(canvas) {
  const { side, base64 } = await canvas.evaluate((shown) => {
    const copy = new OffscreenCanvas(shown.width, shown.height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(shown, 0, 0);
    const { data } = copy.getImageData(0, 0, shown.width, shown.height);
    return { side: shown.width, base64: new Uint8Array(data.buffer).toBase64() };
  });
  const digits = Buffer.from(base64, "base64").toString("hex");
  return { side, colours: digits.match(/.{8}/g).map((colour) => `#${colour}`) };
}

/**
 * Checks a lattice of a map's pixels against the class that the inspector's route gives: the tracer and the judge, on
 * the CPU, one quotient at a time. Returns the classes that it met.
 */
export async function expectClassesOfTheCPU(page, scheme, scene, shade = "light") {
  const { side, colours } = await pixelsOf(panel(page, scheme).locator("canvas"));
  const samples = await page.evaluate(
    async ({ scene, scheme, side, shade }) => {
      const { spawnLab } = await import("./lab.js");
      window.cpuLab ??= spawnLab();
      const { format } = scene;
      const legend = await cpuLab.call("legend", { format });
      const samples = [];
      for (let i = 0; i < 150; i++) {
        const [x, y] = [(i * 37) % side, Math.floor((i * side) / 150)];
        const { dividend, divisor } = await cpuLab.call("pixel", {
          scene: { ...scene, width: side, height: side },
          x,
          y,
        });
        const { schemes } = await cpuLab.call("explain", {
          format,
          dividend: dividend.hex,
          divisor: divisor.hex,
          schemes: [scheme],
        });
        const entry = legend.find(({ name }) => name === schemes[0].class);
        samples.push({ x, y, name: entry.name, colour: `${entry[shade]}ff` });
      }
      return samples;
    },
    { scene, scheme, side, shade },
  );
  expect(samples.map((sample) => ({ ...sample, colour: colours[sample.y * side + sample.x] }))).toEqual(samples);
  return new Set(samples.map((sample) => sample.name));
}

/** Settings that make every view's work small. */
export const smallWork = "schemes=naive&samples=1000&tries=200&basins=0.99,1.01,-0.01,0.01";

/** Opens a fragment in the page that is loaded already, and waits until the page has taken it in. */
export function follow(page, fragment) {
  return page.evaluate(
    (fragment) =>
      new Promise((shown) => {
        addEventListener("hashchange", () => setTimeout(shown), { once: true });
        location.hash = fragment;
      }),
    fragment,
  );
}

/** Waits until nothing on show is being computed. */
export async function settled(page) {
  const isIdle = () => document.querySelector("h1") && !document.querySelector("[aria-busy=true]");
  await page.waitForFunction(isIdle, null, { polling: 50 });
}
