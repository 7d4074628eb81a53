import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { toCSV } from "../../web/page/share/csv.ts";
import { expect, row, setting, sharpMaps, test } from "../fixtures.js";
import { cells, press, saved, savedPicture } from "../saving.js";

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
    expect(column("seed")).toEqual(["7", "7"]);
    const facts = ["naive", "division", "f16", "ieee", "bits", "10000", "7", "CPU (WebAssembly)"];
    expect(cells(await saved(page, "Histogram CSV"))).toEqual([
      ["Steps", "Count", "scheme", "subject", "format", "arithmetic", "distribution", "samples", "seed", "device"],
      ...report.schemes[1].histogram.map(({ label, count }) => [label, String(count), ...facts]),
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
    const { legend: entries, scene } = shown.maps[0];
    const [header, counted] = cells(await saved(page, "Pixels by colour CSV"));
    const own = [["map", "naive"], ...entries.map(({ name, count }) => [name, String(count)])];
    const columns = header.map((name, i) => [name, counted[i]]);
    expect(columns.slice(0, own.length)).toEqual(own);
    // The format runs from 2^-16 to just under 2^16.
    expect(Object.fromEntries(columns)).toMatchObject({
      ...{ scheme: "naive", subject: "division", format: "e5m2", arithmetic: "ieee", view: "magnitudes" },
      ...{ viewport_left: "-16", viewport_top: "16", width: String(scene.width), device: "CPU (WebAssembly)" },
    });

    const { png, width, texts, pictures } = await savedPicture(page, /^Maps.* PNG/);
    const counts = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const copy = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(image, 0, 0);
      const pixels = new DataView(copy.getImageData(0, 0, image.width, image.height).data.buffer);
      const counts = {};
      for (let i = 0; i < pixels.byteLength; i += 4) {
        const colour = pixels.getUint32(i) >>> 8;
        counts[colour] = (counts[colour] ?? 0) + 1;
      }
      return counts;
    }, png.toString("base64"));
    const [{ legend, x, y }] = map(512)[0].maps;
    // Each colour covers its pixels of the map and a swatch of 12 points; the edges of letters add a few greys.
    const [magnified, swatch] = [Math.round(pictures[0] / 512) ** 2, Math.floor((12 * width) / 960 - 1) ** 2];
    for (const { light, count } of legend) {
      expect(Math.floor((counts[Number.parseInt(light.slice(1), 16)] - magnified * count) / swatch)).toBe(1);
    }
    const words = [x.label, y.label, ...x.ticks.map((tick) => tick.power)];
    const lettering = texts.map(({ text }) => text);
    expect(lettering).toEqual(expect.arrayContaining(["naive", ...words]));
    for (const { meaning } of legend) expect(lettering.join(" ")).toContain(meaning);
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

    await test.step("there is a way back from a pixel, whatever the host has done with its history", async () => {
      const back = frame.getByRole("button", { name: "Back to the map" });
      await expect(back).toBeHidden();
      await frame.locator(".frame").click();
      await expect(row(frame, "naive")).toBeVisible();
      await page.evaluate(() => history.pushState(null, "", "#slide-4"));
      await expect(back).toBeInViewport();
      await back.click();
      await sharpMaps(frame);
      await expect(frame.locator(".frame")).toBeFocused();
      await expect(back).toBeHidden();
      expect(await frame.getByRole("link", { name: "Open in Argand" }).evaluate((a) => a.href)).toBe(link);
      expect(page.url()).toContain("#slide-4");
    });
  } finally {
    course.closeAllConnections();
    course.close();
  }
});
