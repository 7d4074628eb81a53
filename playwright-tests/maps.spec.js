import { expect, expectClassesOfTheCPU, panel, pixelsOf, row, setting, sharpMaps, test } from "./fixtures.js";

test("the first screen shows, on WebGPU, that the libraries disagree", async ({ page }) => {
  await page.goto("./");
  await sharpMaps(page);
  await expect(page.locator(".adapter")).toHaveText(/Software WebGPU .+/);
  await expect(page.locator(".findings")).toHaveText(/naive fails on \d.*% of them.* exact on none\./);
  const answers = await page
    .locator(".example tbody tr")
    .evaluateAll((rows) => rows.map((tr) => tr.cells[1].textContent + tr.cells[2].textContent));
  expect(new Set(answers).size).toBeGreaterThanOrEqual(4);

  await test.step("the pixels are the CPU's classes", async () => {
    const scene = { format: "f32", view: "magnitudes" };
    expect((await expectClassesOfTheCPU(page, "naive", scene)).size).toBeGreaterThanOrEqual(4);
    await expectClassesOfTheCPU(page, "cuda", scene);
    expect(await expectClassesOfTheCPU(page, "exact", scene)).toEqual(new Set(["exact"]));
  });

  await test.step("the picture reaches the screen", async () => {
    const png = await panel(page, "naive").locator(".frame").screenshot();
    const colours = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const copy = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(image, 0, 0);
      return new Set(new Uint32Array(copy.getImageData(8, 8, image.width - 16, image.height - 16).data.buffer)).size;
    }, png.toString("base64"));
    expect(colours).toBeGreaterThanOrEqual(6);
  });

  await test.step("the ranking follows", async () => {
    const ranks = page.getByRole("region", { name: "Ranking" }).locator("tbody tr");
    await expect(ranks.first()).toHaveAttribute("data-scheme", "exact");
    await expect(ranks.last()).toHaveAttribute("data-scheme", "naive");
  });

  await test.step("a click opens its pixel in the inspector, and Back returns", async () => {
    const frame = panel(page, "naive").locator(".frame");
    const { width, height } = await frame.boundingBox();
    // Both operands are near 2^100, so every product overflows.
    await frame.click({ position: { x: width * 0.9, y: height * 0.1 } });
    await expect(row(page, "naive")).toContainText("nan");
    await expect(row(page, "smith")).not.toContainText("nan");
    await expect(page.locator(".steps .culprit")).toContainText("overflow");
    await page.goBack();
    await sharpMaps(page);
  });

  await test.step("the CPU draws the very same pictures", async () => {
    const pictures = async () =>
      Promise.all((await page.locator(".panel canvas").all()).map(async (c) => (await pixelsOf(c)).colours.join("")));
    const onWebGPU = await pictures();
    await page.locator(".adapter").click();
    await page.getByRole("radio", { name: "the CPU" }).check();
    await expect(page.locator(".adapter")).toHaveText(/CPU/);
    await sharpMaps(page);
    expect((await pictures()).map((picture, i) => picture === onWebGPU[i])).not.toContain(false);
  });
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 390, height: 1400 }, colorScheme: "dark", hasTouch: true });

  test("maps pan and zoom together, compare, and outlive their device", async ({ page, faults }) => {
    await page.goto("./#v=1&schemes=naive,smith&format=f16&map=plane");
    await sharpMaps(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    const viewport = () => setting(page, "viewport")?.split(",").map(Number);
    const expectTrueMaps = async () => {
      await sharpMaps(page);
      const [left, right, bottom, top] = viewport();
      await expectClassesOfTheCPU(
        page,
        "smith",
        { format: "f16", view: "plane", viewport: { left, right, bottom, top } },
        "dark",
      );
    };

    await test.step("keys zoom and a drag pans", async () => {
      const frame = panel(page, "naive").locator(".frame");
      await frame.press("+");
      await expect.poll(viewport).toBeDefined();
      const [left, right] = viewport();
      const box = await frame.boundingBox();
      await page.mouse.move(box.x + box.width * 0.75, box.y + 50);
      await page.mouse.down();
      await page.mouse.move(box.x + box.width * 0.25, box.y + 50, { steps: 4 });
      await page.mouse.up();
      await expect.poll(() => (viewport()[0] - left) / (right - left)).toBeCloseTo(0.5, 1);
      await expectTrueMaps();
    });

    const loseDevice = () =>
      page.workers()[0].evaluate(() => {
        const { createBuffer } = GPUDevice.prototype;
        GPUDevice.prototype.createBuffer = function (descriptor) {
          GPUDevice.prototype.createBuffer = createBuffer;
          this.destroy();
          return createBuffer.call(this, descriptor);
        };
      });

    await test.step("a lost device is replaced", async () => {
      await loseDevice();
      const before = String(viewport());
      await page.getByRole("button", { name: "Zoom out" }).tap();
      await expect.poll(() => String(viewport())).not.toBe(before);
      await expectTrueMaps();
      expect(faults.splice(0)).toEqual([expect.stringContaining("device was lost")]);
    });

    await test.step("a scheme differs from another, and never from itself", async () => {
      await page.getByLabel("Colour by").selectOption("smith");
      await sharpMaps(page);
      await expect(panel(page, "smith").locator(".figure")).toHaveText("0% differ");
      await expect(panel(page, "naive").locator(".figure")).toHaveText(/^[1-9].*% differ/);
    });

    await test.step("when no other device will open, the CPU takes over and the page says so", async () => {
      await page.workers()[0].evaluate(() => {
        GPU.prototype.requestAdapter = async () => null;
      });
      await loseDevice();
      await page.getByLabel("Colour by").selectOption("");
      await expect(page.locator(".adapter")).toHaveText(/CPU/);
      await expect(page.getByText(/WebGPU failed here.* no other would open/)).toBeVisible();
      await expectTrueMaps();
      expect(faults.splice(0)).toContainEqual(expect.stringContaining("device was lost"));
    });
  });
});

test("a survey counts the same on WebGPU and on the CPU", async ({ page }) => {
  await page.goto("./#v=1&view=survey&schemes=naive,smith&samples=10000&detail=smith");
  const counts = page.getByRole("region", { name: "Counts by class" });
  await expect(page.getByText(/10,000 quotients in f32.*software/)).toBeVisible();
  const onWebGPU = await counts.innerText();
  await page.goto(`${page.url()}&device=cpu`);
  await expect(page.getByText(/10,000 quotients in f32.*CPU/)).toBeVisible();
  expect(await counts.innerText()).toBe(onWebGPU);
});

test("hardware arithmetic shows the adapter's own floats, and names a format that it lacks", async ({ page }) => {
  await page.goto("./#v=1&schemes=naive&arithmetic=hardware&format=f64&against=ieee");
  await expect(page.getByRole("alert")).toContainText("f64");
  await page.getByRole("radio", { name: "f32" }).check();
  await sharpMaps(page);
  // SwiftShader flushes subnormals.
  await expect(panel(page, "naive").locator(".figure")).toHaveText(/^[1-9].*% differ/);
});

test("a user's scheme is checked, mapped, ranked and traced", async ({ page }) => {
  await page.goto("./#v=1&view=editor&base=naive&format=bf16");
  const source = page.getByRole("textbox", { name: "The scheme, in Go" });
  await expect(source).toHaveValue(/func Naive\[/);
  const scheme = (body) =>
    `package mine\n\nimport "github.com/argand/argand/core/fp"\n\nfunc Mine[T fp.Float](a, b, c, d T) (re, im T) {\n${body}\n}\n`;

  await source.fill(scheme("\tscale := c*c + d*d\n\treturn a / scale, b / scael"));
  await source.press("Control+Enter");
  await expect(page.getByRole("alert")).toHaveText(/Line 7: .*scael/);
  await expect(page.locator(".gutter .faulty")).toHaveText("7");

  await source.fill(scheme("\tfor {\n\t}"));
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("alert")).toHaveText(/Line 6: /);

  // The textbook formula in other words, which must give the picture of naive.
  await source.fill(scheme("\tscale := c*c + d*d\n\treturn (a*c + b*d) / scale, (b*c - a*d) / scale"));
  await page.getByRole("button", { name: "Run" }).click();
  await sharpMaps(page);
  const picture = async (name) => (await pixelsOf(panel(page, name).locator("canvas"))).colours.join("");
  expect((await picture("yours")) === (await picture("naive"))).toBe(true);
  await expect(row(page, "yours").locator("td b")).toHaveText(await row(page, "naive").locator("td b").innerText());

  await page.getByRole("link", { name: "Trace a quotient" }).click();
  await expect(page.locator(".steps")).toContainText("scale = c*c + d*d");

  await test.step("from a link, it waits for a click", async () => {
    await page.reload();
    await expect(row(page, "naive")).toBeVisible();
    await expect(row(page, "yours")).toHaveCount(0);
    await page.getByRole("button", { name: "Write a scheme" }).click();
    await page.getByRole("link", { name: "read it and click Run" }).click();
    await expect(source).toHaveValue(/func Mine\[/);
    await expect(row(page, "yours")).toHaveCount(0);
  });
});
