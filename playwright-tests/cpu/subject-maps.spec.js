import { expect, follow, panel, row, setting, settled, test } from "../fixtures.js";

// A phone's maps are small, and so quick to compute.
test.use({ viewport: { width: 390, height: 1600 } });

async function show(page, settings) {
  const fragment = `v=2&${settings}`;
  await (page.url().includes("#") ? follow(page, fragment) : page.goto(`./#${fragment}`));
  await settled(page);
}

async function spotOf(figure, across, down) {
  await figure.locator(".frame").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await figure.locator(".frame").boundingBox();
  return [x + width * across, y + height * down];
}

/** Clicks a map, and gives some settings of the inspector that opens. */
async function inspected(page, spot, ...names) {
  await page.mouse.click(...spot);
  await expect.poll(() => setting(page, "view")).toBe("inspect");
  return names.map((name) => setting(page, name));
}

const choices = (page, name) => page.getByRole("radiogroup", { name }).locator("label");
const fitsTheScreen = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

test("a formula's candidates are mapped, plotted along a real variable, and open at a pixel's point", async ({
  page,
}) => {
  const negated = "minus_the_product = -(a*z); minus_the_product";
  const rewrite = `also=${encodeURIComponent(negated)}`;
  await show(page, `subject=a*z&real=a&${rewrite}&format=e5m2&vary=z&at=a=1&map=plane`);
  await expect(page.locator(".panel figcaption > b")).toHaveText(["formula", "rewrite 1"]);
  await expect(page.locator(".panel .figure")).toHaveText(["0% fail", "100% fail"]);
  await expect(choices(page, "View")).toHaveText(["Whole", "Plane", "Parts"]);
  expect(await fitsTheScreen(page)).toBe(true);

  await page.getByLabel("Colour by").selectOption("formula");
  await expect(page.locator(".panel .figure")).toHaveText(["0% differ", "100% differ"]);
  await settled(page);
  const spot = await spotOf(panel(page, negated), 0.75, 0.25);
  expect(await inspected(page, spot, "at", "detail", "against")).toEqual(["a=1;z=1+1i", negated, "formula"]);

  // Adding 2^5 drops five bits of a number in [1, 2), which is an error of up to 2^4 ulps.
  await show(page, "subject=(x+a)-a&real=x,a&also=x+0*a&format=f16&vary=x&at=a=32&ranges=x=1:1.9");
  await expect(page.locator("main tr[data-scheme] .number")).toHaveText([/^16(\.0)? ulps$/, "0 ulps"]);
  await expect(page.locator("main figure[data-figure]")).toHaveCount(1);
  await row(page, "formula").getByRole("link").click();
  // The worst case is halfway between two multiples of 2^-5.
  await expect.poll(() => (Number(setting(page, "at").split("x=")[1]) * 32) % 1).toBeCloseTo(0.5, 1);

  await test.step("the image of the cut's lower side is lost with the sign of zero", async () => {
    const lossy = "sqrt(z+complex(0,0))";
    await show(page, `subject=sqrt(z)&also=${lossy}&picture=image&grid=horizontal&region=x=-4:-1;y=-1:0`);
    const finding = (name) => page.locator(`.image-plane[data-scheme="${name}"] .caption`);
    await expect(finding("formula")).toContainText("No point is astray");
    await expect(finding(lossy)).toContainText("of the points are astray");
    expect(await fitsTheScreen(page)).toBe(true);
    await page.getByLabel("Imaginary part to").fill("-0.5");
    await page.keyboard.press("Enter");
    await expect(finding(lossy)).toContainText("No point is astray");
    expect(setting(page, "region")).toBe("x=-4:-1;y=-1:-0.5");
  });
});

test("a click opens what the map shows, and nothing outlasts its request", async ({ page }) => {
  const carried = ["detail", "arithmetic", "against", "given", "format"];
  // A lesson's maps are under other arithmetics than its state.
  await show(page, "view=tour&lesson=gpu&exhibit=differences&format=f16&given=1");
  const middleOf = (name) => spotOf(panel(page, name), 0.5, 0.5);
  const flushed = page.locator(".panel").first();
  const scheme = await flushed.getAttribute("data-scheme");
  const opened = await inspected(page, await spotOf(flushed, 0.5, 0.5), ...carried);
  expect(opened).toEqual([scheme, "ftz", "ieee", null, "f16"]);

  await show(page, "schemes=smith&format=f16&against=naive");
  expect(await inspected(page, await middleOf("smith"), "against", "schemes")).toEqual(["naive", "smith,naive"]);

  const library = await page.evaluate(async () => {
    const { schemes } = await (await import("./lab.js")).spawnLab().call("catalogue", {});
    const all = schemes.flatMap((scheme) => scheme.libraries ?? []);
    return all.find(({ arithmetic, aliases }) => arithmetic?.includes("ftz") && aliases?.length);
  });
  await show(page, `schemes=${encodeURIComponent(library.aliases[0])}`);
  expect(await inspected(page, await middleOf(library.aliases[0]), "arithmetic")).toEqual([library.arithmetic]);

  await test.step("the operands under a map follow a zoom, though the pointer stays", async () => {
    await show(page, "schemes=naive&format=f16");
    const spot = await spotOf(panel(page, "naive"), 0.3, 0.6);
    await page.mouse.move(...spot);
    const before = await page.locator(".readout code").textContent();
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -600);
    await page.keyboard.up("Control");
    await expect.poll(() => setting(page, "viewport")).not.toBeNull();
    await settled(page);
    await expect(page.locator(".readout code")).not.toHaveText(before);
    const printed = await page.locator(".readout code").textContent();
    await page.mouse.down();
    await page.mouse.up();
    await expect.poll(() => setting(page, "view")).toBe("inspect");
    expect(`(${setting(page, "dividend")}) / (${setting(page, "divisor")})`).toBe(printed);
  });

  await test.step("the findings, legend, caption and table go at once with a change", async () => {
    await show(page, "schemes=naive&format=f16");
    const textsAfterClicking = (target) =>
      page.evaluate((target) => {
        document.querySelector(target).click();
        const parts = [".findings", ".map-results", ".maps .legend", ".under .caption"];
        return parts.map((part) => document.querySelector(part).textContent);
      }, target);
    expect((await textsAfterClicking('[aria-label="Zoom in"]')).slice(0, 2)).toEqual(["", ""]);
    await settled(page);
    await expect(page.locator(".findings")).toContainText("naive fails on");
    expect(await textsAfterClicking('input[value="e4m3"]')).toEqual(["", "", "", ""]);
    await settled(page);
  });
});
