import { viewNames } from "../../web/page/state.ts";
import { expectAccessible } from "../access.js";
import { expect, follow, panel, row, settled, sharpMaps, smallWork, test } from "../fixtures.js";

/** The buttons behind which a view keeps its results. */
const starters = { audit: "Try an example" };

const ofFormulas = [
  "map&subject=log(1+z)/w&also=log1p(z)/w&picture=both&map=plane",
  "inspect&subject=1-cos(x)&real=x&at=x=1e-3&drawer=editor",
];

const phone = { width: 360, height: 740, colorScheme: "dark" };
const desktop = { width: 1280, height: 900, colorScheme: "light" };

test("no view has a serious finding from axe, or scrolls sideways", async ({ page }) => {
  await page.goto("./#v=1&view=census");
  await settled(page);
  // Axe takes a second a view, so each is seen on the harder screen, and the desktop is sampled.
  for (const [{ colorScheme, ...size }, views] of [
    [desktop, process.env.ARGAND_LONG ? [...viewNames, ...ofFormulas] : ["survey"]],
    [phone, [...viewNames, ...ofFormulas]],
  ]) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    for (const view of views) {
      await follow(page, `v=2&view=${view}&${smallWork}`);
      if (starters[view]) await page.getByRole("button", { name: starters[view] }).click();
      await settled(page);
      await expectAccessible(page, `${view}, ${size.width} wide`);
    }
  }
  await follow(page, `view=census&${smallWork}`);
  for (const opener of await page.locator("nav > button, .menu > summary:visible").all()) {
    await opener.click();
    await expectAccessible(page, await opener.innerText());
    await page.keyboard.press("Escape");
  }
});

test("the keyboard alone goes from a map to a quotient, and saves it", async ({ page }) => {
  const tabTo = async (target, key = "Tab") => {
    for (let presses = 0; presses < 150; presses++) {
      await page.keyboard.press(key);
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`${key} never reaches ${target}`);
  };
  await page.goto("./#v=1&schemes=naive&format=e4m3");
  await sharpMaps(page);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Skip to the view" })).toBeFocused();
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("radio", { name: "e4m3" }));
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/format=e5m2/);
  await sharpMaps(page);
  await tabTo(panel(page, "naive").locator(".frame"));
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(row(page, "naive")).toBeVisible();
  await expect(page.getByRole("main")).toBeFocused();
  await tabTo(page.getByText("Share", { exact: true }), "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "Results CSV" }));
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  await page.keyboard.press("Escape");
  await expect(page.getByText("Share", { exact: true })).toBeFocused();
});

test("slow maps show progress, stop and go on", async ({ page }) => {
  await page.goto("./#v=1&view=census");
  await settled(page);
  // The requests for maps are held back, so that they are slow on any machine.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.method !== "map" || window.released) postMessage.call(this, message);
    };
  });
  await follow(page, "schemes=naive&format=e4m3");
  await expect(page.getByRole("progressbar", { name: "Drawing" })).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(panel(page, "naive").locator(".frame")).toHaveAttribute("data-remark", "Stopped");
  await page.evaluate(() => Object.assign(window, { released: true }).released);
  await page.getByRole("button", { name: "Go on drawing" }).click();
  await sharpMaps(page);
  await page.getByText("As a table").click();
  await expect(page.getByRole("region", { name: "Pixels by colour" })).toContainText(/naive\d.*%/);
});
