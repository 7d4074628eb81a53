import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { toCSV } from "../../web/page/share/csv.ts";
import { expect, row, setting, sharpMaps, test } from "../fixtures.js";

async function press(page, name) {
  const menu = page.locator("details", { hasText: "Copy link" });
  if ((await menu.getAttribute("open")) === null) await menu.locator("summary").click();
  await menu.getByRole("button", { name }).click();
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path());
}

async function copied(page, name) {
  await press(page, name);
  await expect(page.getByText("Copied.")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Results, a line each, without the name of the device, which is the one thing that a browser changes. */
function results(text) {
  const lines = String(text).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line, (key, value) => (key === "device" ? undefined : value)));
}

const cells = (csv) =>
  new TextDecoder()
    .decode(csv)
    .trimEnd()
    .split("\r\n")
    .map((line) => line.split(","));

function command(line, input) {
  const args = ["run", "./cmd/argand", ...line.split(" "), "--device", "cpu", "--json"];
  return results(execFileSync("go", args, { input, stdio: "pipe" }));
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("saved files hold what the command line computes", async ({ page }, testInfo) => {
  await test.step("a survey", async () => {
    await page.goto("./#v=1&view=survey&schemes=naive,smith&samples=10000&format=f16&seed=7&detail=naive");
    const [report] = command("survey --scheme naive,smith --samples 10000 --format f16 --seed 7");
    expect(results(await saved(page, "Survey JSON"))).toEqual([report]);
    const [header, ...ranks] = cells(await saved(page, "Ranking CSV"));
    const column = (name) => ranks.map((rank) => rank[header.indexOf(name)]);
    expect(column("scheme")).toEqual(["smith", "naive"]);
    expect(column("overflow").map(Number)).toEqual(report.schemes.map((score) => score.counts.overflow));
    expect(column("failed").map(Number)).toEqual(report.schemes.map((score) => score.failed.share));
    expect(cells(await saved(page, "Histogram CSV"))).toEqual([
      ["Steps", "Count"],
      ...report.schemes[1].histogram.map(({ label, count }) => [label, String(count)]),
    ]);
  });

  await test.step("an audit", async () => {
    const rows = "a,b,c,d\n1,2,3,4\n1e30,1e30,3e30,1e30\n";
    await page.goto("./#v=1&view=audit");
    await page.getByLabel("Rows to audit").fill(rows);
    expect(results(await saved(page, "Audit JSON"))).toEqual(command("audit -", rows));
  });

  await test.step("maps", async () => {
    await page.goto("./#v=1&schemes=naive&format=e5m2");
    await sharpMaps(page);
    const [shown] = results(await saved(page, "Maps JSON"));
    const map = (side) => command(`map --scheme naive --format e5m2 --size ${side} -o ${testInfo.outputPath("m.png")}`);
    expect([shown]).toEqual(map(shown.maps[0].scene.width));
    expect(cells(await saved(page, "Pixels by colour CSV"))).toEqual([
      ["map", ...shown.maps[0].legend.map((entry) => entry.name)],
      ["naive", ...shown.maps[0].legend.map((entry) => String(entry.count))],
    ]);

    await page.evaluate(() => {
      const pen = OffscreenCanvasRenderingContext2D.prototype;
      const { fillText } = pen;
      window.lettering = [];
      pen.fillText = function (text, ...place) {
        lettering.push(text);
        fillText.call(this, text, ...place);
      };
    });
    const png = await saved(page, /^Maps.* PNG/);
    const counts = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const copy = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(image, 0, 0);
      const pixels = new Uint8Array(copy.getImageData(0, 0, image.width, image.height).data.buffer).toHex();
      const counts = {};
      for (const [, colour] of pixels.matchAll(/(.{6})../g)) counts[`#${colour}`] = (counts[`#${colour}`] ?? 0) + 1;
      return counts;
    }, png.toString("base64"));
    const [{ legend, x, y }] = map(512)[0].maps;
    // Each colour covers its pixels of the map and a swatch of 16 × 16; the edges of letters add a few greys.
    for (const { light, count } of legend) expect(Math.floor((counts[light] - count) / 256)).toBe(1);
    const words = [x.label, y.label, ...x.ticks.map((tick) => tick.power), ...legend.map((entry) => entry.meaning)];
    expect(await page.evaluate(() => lettering)).toEqual(expect.arrayContaining(["naive", ...words]));
  });

  await test.step("any other table, as it reads", async () => {
    await page.goto("./#v=1&view=inspector&dividend=-3&divisor=0");
    await expect(row(page, "naive")).toBeVisible();
    expect(cells(await saved(page, "Results CSV"))[1].slice(0, 2)).toEqual(["Correct", "'-inf"]);
  });
});

test("text stays text in a spreadsheet, and numbers stay numbers", () => {
  const formulas = ["=1+1", " +A1", "-1+2i", "@SUM(A1)", "\t=1", '=T("a,b")'];
  expect(toCSV([formulas, [-1.5, "-2e-7", "12%", "a;b", "two\nlines", null]])).toBe(
    `\ufeff'=1+1,'+A1,'-1+2i,'@SUM(A1),'=1,"'=T(""a,b"")"\r\n-1.5,-2e-7,12%,"a;b","two\nlines",\r\n`,
  );
});

test("a copied link opens the same state, and copied HTML frames it in another site", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("./#v=1&schemes=naive&format=e4m3");
  await sharpMaps(page);
  await page.getByRole("button", { name: "Zoom in" }).click();
  const link = await copied(page, "Copy link");
  expect(link).toBe(page.url());
  const viewport = setting(page, "viewport");
  const slide = await copied(page, "Figure only");

  const course = createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<!doctype html><h1>Lecture 3</h1>${slide}`),
  );
  await new Promise((listening) => course.listen(0, "127.0.0.1", listening));
  try {
    await page.emulateMedia({ colorScheme: "light" });
    await page.goto(`http://127.0.0.1:${course.address().port}/`);
    const frame = page.frameLocator("iframe");
    await sharpMaps(frame);
    await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(frame.getByRole("navigation")).toBeHidden();
    await expect(frame.getByRole("radio", { name: "e4m3" })).toBeHidden();
    await expect(frame.getByRole("contentinfo")).toContainText("CPU");
    const open = await frame.getByRole("link", { name: "Open in Argand" }).evaluate((a) => a.href);
    expect(open).toBe(link);
    expect(open).toContain(viewport);
  } finally {
    course.closeAllConnections();
    course.close();
  }
});
