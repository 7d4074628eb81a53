import { interval, percent } from "../../web/page/text.ts";
import { expect, follow, settled, test } from "../fixtures.js";
import { cells, saved, savedPicture } from "../saving.js";

/** Checks a picture as it stands on a slide of 13.33 × 7.5 inches, and returns its words. */
function expectFitForASlide({ width, height, texts }) {
  const pointsToAPixel = 72 * Math.min(40 / 3 / width, 7.5 / height);
  for (const [i, a] of texts.entries()) {
    const isExponent = /^−?[\d.]+$/.test(a.text) && /^−?(2|10)$/.test(texts[i - 1]?.text) && a.size < texts[i - 1].size;
    expect(a.size * pointsToAPixel, a.text).toBeGreaterThan(isExponent ? 10.5 : 13.99);
  }
  expect(texts.filter((a) => a.left < 0 || a.top < 0 || a.right > width || a.bottom > height)).toEqual([]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  expect(texts.flatMap((a, i) => texts.slice(0, i).flatMap((b) => (overlap(a, b) ? [[a.text, b.text]] : [])))).toEqual(
    [],
  );
  return texts.map(({ text }) => text).join(" ");
}

test.use({ viewport: { width: 400, height: 800 } });

test("a share has the digits that its sample supports", () => {
  const cases = [
    [1724, 4096, "42%"],
    [1, 10_000, "0.01%"],
    [9999, 10_000, "99.99%"],
    [1, 1e9, "0.0000001%"],
    [22_000, 100_000, "22.0%"],
    [496_123_456, 1e9, "49.612%"],
    [1, 3, "33%"],
    [0, 50, "0%"],
    [50, 50, "100%"],
  ];
  expect(cases.map(([part, whole]) => percent(part / whole, whole))).toEqual(cases.map((each) => each[2]));
  expect(percent(1724 / 4096, "exact")).toBe("42.1%");
  expect(percent(0.99999, "exact")).toBe(">99.9%");
  expect(interval({ share: 0.0001, low: 0.0000177, high: 0.000566 }, 10_000)).toBe("0.002% to 0.06%");
  expect(interval({ share: 0, low: 0, high: 0.000384 }, 10_000)).toBe("0% to 0.04%");
});

test("saved maps can be read on a slide", async ({ page }) => {
  await page.goto("./#v=2&format=e5m2&schemes=naive,cuda,numpy,lapack,smith,exact");
  await settled(page);
  const six = expectFitForASlide(await savedPicture(page, /^Maps.* PNG/));
  expect(six).toContain("In all 262,144 pixels: both parts correctly rounded");

  await follow(
    page,
    "v=2&format=e5m2&schemes=naive&against=smith&map=plane&viewport=1.2345671,1.2345679,-0.500001,-0.5",
  );
  await settled(page);
  const difference = expectFitForASlide(await savedPicture(page, /^Maps.* PNG/));
  expect(difference).toContain("first: naive second: smith");
  expect(difference).toMatch(/real part = 1\.234567\d \+ tick × 1e−7/);

  const rewrites = [1, 2, 3].map((n) => `(z*z*z - z)/(z*z - z) + (z*z*z*z - z*z*z*z)/(z*z + 1) + 0*${n}`);
  await follow(page, `v=2&format=e5m2&subject=z%2B1&also=${encodeURIComponent(rewrites.join("\n"))}`);
  await settled(page);
  const formulas = expectFitForASlide(await savedPicture(page, /^Maps.* PNG/));
  for (const rewrite of rewrites) expect(formulas).toContain(rewrite);
});

test("plots are saved as slides, and tables say what they are of", async ({ page }) => {
  await page.goto(
    "./#v=2&view=survey&format=f16&schemes=naive,smith&detail=smith&samples=1000&seed=9&distribution=range&low=0.5&high=8",
  );
  await settled(page);
  const histogram = expectFitForASlide(await savedPicture(page, /^Steps off.* PNG/));
  expect(histogram).toMatch(/by smith in f16 under ieee arithmetic, 1,000 samples .* from 0\.5 to 8, seed 9/);
  for (const table of ["Counts by class", "Worst cases"]) {
    const [header, first] = cells(await saved(page, `${table} CSV`));
    expect(Object.fromEntries(header.map((name, i) => [name, first[i]]))).toMatchObject({
      ...{ scheme: "smith", subject: "division", format: "f16", arithmetic: "ieee", device: "CPU (WebAssembly)" },
      ...{ range_low: "0.5", range_high: "8", seed: "9" },
    });
  }

  await follow(page, "v=2&view=inspect&format=f16&dividend=1.1%2B3i&divisor=7.3-0.9i");
  await settled(page);
  expect(expectFitForASlide(await savedPicture(page, "Results on the grid PNG"))).toContain("(1.1+3i) / (7.3-0.9i)");

  await follow(page, "v=2&view=accuracy&subject=log&tries=200");
  await settled(page);
  const { png, ...lettering } = await savedPicture(page, /^error.* PNG/);
  expect(expectFitForASlide(lettering)).toContain("log in f32");
  const svg = String(await saved(page, /^error.* SVG/));
  const accent = await page
    .locator(".column")
    .first()
    .evaluate((bar) => getComputedStyle(bar).fill);

  // The browser's own drawing of the SVG, away from the page's styles and policy, has its bars where the PNG has.
  await page.goto("about:blank");
  const [both, either] = await page.evaluate(
    async ({ sources, accent }) => {
      const [a, b] = await Promise.all(
        sources.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          const pen = new OffscreenCanvas(1920, 1080).getContext("2d");
          pen.drawImage(image, 0, 0, 1920, 1080);
          return new Uint32Array(pen.getImageData(0, 0, 1920, 1080).data.buffer);
        }),
      );
      const [bar] = new Uint32Array(Uint8Array.from([...accent.match(/\d+/g), 255]).buffer);
      return [
        a.filter((x, i) => x === bar && b[i] === bar).length,
        a.filter((x, i) => x === bar || b[i] === bar).length,
      ];
    },
    {
      sources: [`data:image/png;base64,${png.toString("base64")}`, `data:image/svg+xml,${encodeURIComponent(svg)}`],
      accent,
    },
  );
  expect(both).toBeGreaterThan(Math.max(100_000, 0.95 * either));
});
