import { expect, expectClassesOfTheCPU, panel, row, setting, sharpMaps, test } from "../fixtures.js";

test("without WebGPU, the page says so and computes the maps in WebAssembly", async ({ page }) => {
  await page.goto("./#v=1&schemes=naive,smith&map=parts");
  await sharpMaps(page);
  await expect(page.getByText("WebGPU is not available here")).toBeVisible();
  await expect(page.locator(".adapter")).toHaveText("CPU WebAssembly");
  expect((await expectClassesOfTheCPU(page, "naive", { format: "f32", view: "parts" })).size).toBeGreaterThanOrEqual(3);

  await page.getByLabel("Arithmetic").selectOption("hardware");
  await expect(page.getByRole("alert").first()).toHaveText(/hardware/i);
  await page.goBack();
  await sharpMaps(page);

  await panel(page, "smith").locator(".frame").press("Enter");
  await expect(row(page, "smith")).toHaveAttribute("aria-current", "true");
});

test("the wheel and a pinch zoom about their own place", async ({ page }) => {
  await page.goto("./#v=1&schemes=naive&map=plane&format=e5m2");
  await sharpMaps(page);
  const { x, y, width } = await panel(page, "naive").locator(".frame").boundingBox();
  const near = (...edges) => edges.map((edge) => expect.closeTo(edge, 1));
  const viewport = () => setting(page, "viewport")?.split(",").map(Number);

  // The plane runs from −2 to 2, so this is the point −1 + i.
  await page.mouse.move(x + width / 4, y + width / 4);
  await page.mouse.wheel(0, -300);
  await expect.poll(viewport).toEqual(near(-1.5, 0.5, -0.5, 1.5));

  const browser = await page.context().newCDPSession(page);
  const fingers = (type, ...offsets) => {
    const touchPoints = offsets.map((offset, id) => ({ id, x: x + width / 2 + offset, y: y + width / 2 }));
    return browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await fingers("touchStart", -40, 40);
  await fingers("touchMove", -80, 80);
  await fingers("touchEnd");
  await expect.poll(viewport).toEqual(near(-1, 0, 0, 1));
  await sharpMaps(page);
});
