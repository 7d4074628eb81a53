import { readFileSync } from "node:fs";
import { expect, follow, row, setting, settled, test } from "../fixtures.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const behind = (page) => page.getByRole("list", { name: "Work behind this view" });
const cellsOf = (table) => table.locator("tbody td:nth-child(2)").allTextContents();
const numbers = (texts) => texts.map((text) => Number(text.replaceAll(",", "")));
const classes = ["exact", "close", "wrong", "underflow", "overflow", "nan"];

async function downloaded(page, control) {
  const download = page.waitForEvent("download");
  await control.click();
  return readFileSync(await (await download).path(), "utf8");
}

async function shared(page, name) {
  await page.locator("header").getByText("Share", { exact: true }).click();
  const text = await downloaded(page, page.locator("header").getByRole("button", { name }));
  await page.keyboard.press("Escape");
  return text;
}

/** An unbroken run, in a lab of its own. */
function unbroken(page, method, request) {
  const call = async ([method, request]) => (await import("./lab.js")).spawnLab().call(method, request);
  return page.evaluate(call, [method, request]);
}

/** Adds `extra` to each request for a method. After `page.evaluate(() => hold(n))`, only n more of them reach the lab. */
function intercept(page, method, extra = {}) {
  return page.addInitScript(
    ([method, extra]) => {
      const { postMessage } = Worker.prototype;
      let allowed = Infinity;
      let held;
      window.isHeld = () => Boolean(held);
      window.hold = (after) => {
        const release = held;
        [allowed, held] = [after, undefined];
        release?.();
      };
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.method !== method) return postMessage.call(this, message, ...rest);
        const request = JSON.stringify({ ...JSON.parse(message.request), ...extra });
        const send = () => postMessage.call(this, { ...message, request });
        if (allowed-- > 0) send();
        else held = send;
      };
    },
    [method, extra],
  );
}
const hold = (page, after) => page.evaluate((after) => hold(after), after);
const held = (page) => page.waitForFunction(() => isHeld());

test("a census is stopped, goes on behind other views, and ends with the counts of an unbroken one", async ({
  page,
}) => {
  // A whole census takes minutes, so it is usually cut down to one shard on its way to the worker.
  const shard = process.env.ARGAND_LONG ? undefined : { index: 1000, count: 4096 };
  if (!shard) test.setTimeout(3_600_000);
  await intercept(page, "census", { shard });
  await page.goto("./#v=2&view=census&schemes=naive");
  await hold(page, 1);
  await button(page, "Take the census").click();
  await held(page);
  await button(page, "Stop").click();
  await expect(page.locator(".partial")).toContainText(/the first 65,536 of .*no estimate/);
  await expect(page.locator("main .task-result")).not.toContainText("%");
  expect(JSON.parse(await shared(page, /Partial-census/))).toMatchObject({
    samples: 65536,
    partial: { of: 2 ** 32 / (shard?.count ?? 1) },
  });
  expect(await shared(page, /Ranking, partial/)).toMatch(/partial_samples,partial_of.*\s+naive,e4m3,.*,65536,/);

  await page.getByRole("radio", { name: "e5m2" }).check();
  await expect(page.locator("main .task")).toBeEmpty();
  await page.goBack();
  await hold(page, 0);
  await button(page, "Go on").click();
  await page.getByRole("radio", { name: "e5m2" }).check();
  await expect(behind(page)).toContainText(/Census of e4m3.*Counting/);
  await hold(page, Infinity);
  await follow(page, "v=2&view=inspect");
  await expect(row(page, "smith")).toBeVisible();
  await expect(behind(page)).toContainText("is done", shard ? {} : { timeout: 3_600_000 });
  await behind(page).getByRole("link").click();
  await expect(behind(page)).toBeHidden();
  await expect(page.getByRole("radio", { name: "e4m3" })).toBeChecked();
  await expect(row(page, "naive").first()).toContainText("%");
  await expect(page.getByText(/95% interval|Partial:/)).toHaveCount(0);

  const counts = numbers(await cellsOf(region(page, "Counts by class"))).slice(0, classes.length);
  if (shard) {
    const whole = await unbroken(page, "census", { format: "e4m3", schemes: ["naive"], shard });
    expect(counts).toEqual(classes.map((name) => whole.schemes[0].counts[name]));
    expect(JSON.parse(await shared(page, /^Census/))).toEqual(whole);
  } else {
    const manual = readFileSync(new URL("../../docs/studies.md", import.meta.url), "utf8");
    const [line] = manual.slice(manual.indexOf("## The census")).match(/^\| `naive` .*/m);
    expect(counts).toEqual(numbers(line.split("|").slice(3, 9)));
  }
});

test("a formula's survey goes on from a stop, offers a rewrite, and opens its worst case", async ({ page }) => {
  const subject = "sqrt(x+1)-sqrt(x)";
  await intercept(page, "survey");
  await page.goto(`./#v=2&view=accuracy&subject=${subject}&real=x&tries=10&samples=1500&distribution=cancel`);
  await settled(page);
  await hold(page, 1);
  await follow(
    page,
    `v=2&view=survey&subject=${subject}&real=x&samples=1500&distribution=cancel&ranges=x=1e8:1e12;y=2`,
  );
  await held(page);
  await expect(page.getByLabel("Operands")).toHaveValue("moderate");
  await button(page, "Stop").click();
  await expect(page.locator(".partial")).toContainText("the first 1,000 of 1,500");
  await hold(page, Infinity);
  await button(page, "Go on").click();
  // From 2^25 up, x + 1 is x in f32, so the difference is always 0.
  await expect(row(region(page, "Ranking"), "formula").locator("td b")).toHaveText("100%");
  const ranges = { x: { low: "1e8", high: "1e12" } };
  const request = { subject, real: ["x"], format: "f32", distribution: "moderate", samples: 1500, seed: "1", ranges };
  expect(JSON.parse(await shared(page, /^Survey/))).toEqual(await unbroken(page, "survey", request));

  await region(page, "Rewrites").getByRole("button").first().click();
  await expect(region(page, "Ranking").locator("td b")).toHaveText(["0%", "100%"]);
  await expect(region(page, "Ranking").getByRole("button").first()).toHaveText(setting(page, "also"));

  // Earlier settings bring their result back without any work.
  await hold(page, 0);
  await page.goBack();
  await expect(region(page, "Ranking").locator("td b")).toHaveText(["100%"]);
  await hold(page, Infinity);
  await page.getByLabel("Range of x").fill("2^30:2^30");
  await page.keyboard.press("Enter");
  await expect(region(page, "Worst cases").getByRole("link").first()).toHaveText("x = 1.0737418e+09");
  await region(page, "Worst cases").getByRole("link").first().click();
  expect(["view", "at", "detail"].map((name) => setting(page, name))).toEqual([
    "inspect",
    "x=1.0737418e+09",
    "formula",
  ]);
});

test("each scheme's accuracy is measured, and a benchmark's result leaves with its settings", async ({ page }) => {
  await page.goto("./#v=2&view=accuracy&schemes=naive,exact&tries=200&from=1e20&to=1e30");
  // The squares overflow, and a correctly rounded part is within half an ulp.
  await expect(row(page, "naive").locator("td").first()).toHaveText("∞ ulps");
  await expect(row(page, "exact").locator("td").first()).toHaveText(/^0\.(4\d*|5) ulps$/);
  await button(page, "exact").click();
  const worst = region(page, "Measured error").locator("tbody tr").first();
  const want = await worst.locator("td").last().textContent();
  await worst.getByRole("link").click();
  expect(setting(page, "detail")).toBe("exact");
  const [[a, b], [c, d]] = ["dividend", "divisor"].map((name) =>
    setting(page, name)
      .match(/[\d.]+e\+\d+/g)
      .map(Math.fround),
  );
  expect(Math.fround((a * c + b * d) / (c * c + d * d))).toBe(Math.fround(want));

  await intercept(page, "bench", { rounds: 1 });
  await follow(page, "v=2&view=speed&subject=exp");
  await page.reload();
  await button(page, "Run the benchmark").click();
  await expect(page.locator(".speed tbody th").first()).toHaveText("exp");
  await page.getByRole("radio", { name: "f64" }).check();
  await expect(page.locator("main .task")).toBeEmpty();
  await follow(page, "v=2&view=speed&subject=z*z");
  await expect(page.getByText("A formula cannot be timed")).toBeVisible();
  await follow(page, "v=2&view=probe");
  await expect(page.locator(".no-adapter")).toContainText("dom.webgpu.enabled");
});

test("a function's hard arguments go out, and the results come back to be audited", async ({ page }) => {
  await page.goto("./#v=2&view=audit&subject=sqrt&auditFormat=f64");
  const [header, ...all] = (await downloaded(page, button(page, "Download hard arguments"))).trim().split("\n");
  expect([header, all.length]).toEqual(["x", 10_000]);

  // JavaScript's root is correctly rounded. Every twentieth is spoiled.
  const xs = all
    .map(Number)
    .filter((x) => x > 0)
    .slice(0, 1200);
  const rowsOf = (factor) => ["x,result", ...xs.map((x, i) => `${x},${Math.sqrt(x) * factor(i)}`)].join("\n");
  const box = page.getByLabel("Rows to audit");
  await box.fill(rowsOf((i) => (i % 20 === 19 ? 2 : 1)));
  await expect(page.getByText("miss on 60 rows")).toContainText("agrees on 950 of the first 1,000 rows");
  await page.reload();
  await button(page, "List the failing rows of your results").click();
  const listed = region(page, "Failing rows in f64");
  const failing = Array.from({ length: 60 }, (_, i) => String(21 + 20 * i));
  await expect(listed.getByRole("rowheader")).toHaveText(failing.slice(0, 50));
  await button(page, "Next").click();
  await expect(listed.getByRole("rowheader")).toHaveText(failing.slice(50));
  await expect(button(page, "Next")).toBeDisabled();
  await listed.getByRole("link").last().click();
  expect(setting(page, "detail")).toBe("given");
  expect([setting(page, "at").slice(2), setting(page, "given")].map(Number)).toEqual([
    xs[1199],
    2 * Math.sqrt(xs[1199]),
  ]);

  await follow(page, "v=2&view=audit&auditFormat=f32");
  await expect(box).toHaveValue("");
  await box.fill("a,b,c,d,re,im\n4,2,2,0,2,1");
  await expect(page.getByText("the very bits of")).toContainText(/naive, .*, under ieee, fma, ftz or ftz\+fma/);
  expect((await page.getByText("the very bits of").textContent()).match(/naive/g)).toHaveLength(1);
});
