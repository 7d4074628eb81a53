// Measures the page on SwiftShader: npm run measure. With --shaders it also times every scheme's first map in every
// format, or in those named after it. ARGAND_URL names a server that is running already.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { launchChromium } from "../scripts/chromium.mjs";

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** The browser reports only tasks of 50 ms and more. */
const longest = (stalls) =>
  stalls.length ? `${Math.max(...stalls.map((stall) => stall.duration))} ms` : "under 50 ms";

async function startServer() {
  if (process.env.ARGAND_URL) return { url: process.env.ARGAND_URL, stop() {} };
  const command = ["run", "./cmd/argand", "serve", "--addr", "127.0.0.1:0", "--no-open"];
  // In a group of its own, because go run does not pass a signal on to the program.
  const server = spawn("go", command, { detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { url: String(line).trim(), stop: () => process.kill(-server.pid, "SIGINT") };
}

/** Runs in the page from its first moment. */
function watch() {
  window.measured = { stalls: [] };
  new PerformanceObserver((tasks) => {
    for (const { startTime, duration } of tasks.getEntries()) measured.stalls.push({ startTime, duration });
  }).observe({ type: "longtask", buffered: true });
  const moments = {
    started: "nav",
    coarse: '.panel[data-stage="coarse"]',
    sharp: '.maps[aria-busy="false"] .panel[data-stage="sharp"]',
    ranked: ".ranking",
  };
  new MutationObserver(() => {
    for (const [name, selector] of Object.entries(moments)) {
      if (!measured[name] && document.querySelector(selector)) measured[name] = performance.now();
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-stage", "aria-busy"] });
}

async function firstScreen(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const requested = new Set();
  page.context().on("request", (request) => requested.add(request.url()));
  await page.addInitScript(watch);
  await page.goto(url);
  await page.waitForFunction(() => measured.ranked, null, { polling: 500, timeout: 0 });
  const { started, coarse, sharp, ranked, stalls } = await page.evaluate(() => measured);
  const maps = await page.locator(".panel canvas").evaluateAll((all) => `${all.length} maps of ${all[0].width}²`);
  console.log(`adapter              ${await page.locator(".adapter").innerText()}`);
  console.log(`lab started          ${seconds(started)}`);
  console.log(`first coarse map     ${seconds(coarse)}`);
  console.log(`all sharp            ${seconds(sharp)} (${maps})`);
  console.log(`ranking              ${seconds(ranked)}`);
  console.log(`longest stall        ${longest(stalls.filter((stall) => stall.startTime <= started))} in starting`);
  console.log(`                     ${longest(stalls.filter((stall) => stall.startTime > started))} while computing`);
  await page.close();
  console.log(`download, gzipped    ${await megabytes(requested)}`);
  console.log(`the editor adds      ${await megabytes([new URL("editor.wasm", url)])}`);
}

async function megabytes(urls) {
  let bytes = 0;
  for (const url of urls) {
    const [response] = await once(get(url, { headers: { "Accept-Encoding": "gzip" } }), "response");
    for await (const chunk of response) bytes += chunk.length;
  }
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

/** Runs in the page. A first map of a few pixels is all overhead: specialising, emitting and compiling its shader. */
async function timeFirstMaps(format) {
  const { spawnLab } = await import("./lab.js");
  const lifetime = new AbortController();
  const lab = spawnLab(lifetime.signal);
  await lab.call("open", { device: "gpu" });
  const { schemes } = await lab.call("catalogue", {});
  const names = schemes.filter((scheme) => scheme.formats.includes(format)).map((scheme) => scheme.name);
  const times = [];
  for (const scheme of new Set(["exact", ...names])) {
    const start = performance.now();
    await lab.call("map", { scene: { format, width: 8, height: 8 }, scheme });
    times.push({ scheme, ms: performance.now() - start });
  }
  lifetime.abort();
  return times;
}

async function shaders(browser, url, formats) {
  const page = await browser.newPage();
  await page.goto(new URL("page.css", url).href);
  for (const format of formats) {
    const [shared, ...times] = await page.evaluate(timeFirstMaps, format);
    const slowestFirst = times.sort((a, b) => b.ms - a.ms).map(({ scheme, ms }) => `${scheme} ${seconds(ms)}`);
    console.log(`${format}: exact, with the shaders that all share, ${seconds(shared.ms)}; ${slowestFirst.join(", ")}`);
  }
}

const [flag, ...formats] = process.argv.slice(2);
const server = await startServer();
const browser = await launchChromium();
try {
  await firstScreen(browser, server.url);
  if (flag === "--shaders")
    await shaders(browser, server.url, formats.length ? formats : ["e4m3", "e5m2", "f16", "bf16", "f32", "f64"]);
} finally {
  await browser.close();
  server.stop();
}
