// Measures the page on SwiftShader: npm run measure [FORMAT...]. It also times every scheme's shader in the formats
// named. ARGAND_URL names a server that is running already.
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
  await typing(page);
  await page.close();
  console.log(`download, gzipped    ${await megabytes(requested)}`);
  console.log(`the editor adds      ${await megabytes([new URL("editor.wasm", url)])}`);
}

/** Types slowly enough for a study to begin at every key, and then times the maps of the whole formula. */
async function typing(page) {
  await page.evaluate(() => measured.stalls.splice(0));
  const box = page.getByRole("textbox", { name: "Formula", exact: true });
  await box.pressSequentially("(exp(z) - 1)/", { delay: 400 });
  await box.press("z");
  const start = await page.evaluate(() => {
    measured.coarse = measured.sharp = undefined;
    return performance.now();
  });
  await page.waitForFunction(() => measured.sharp, null, { polling: 100, timeout: 0 });
  const { coarse, sharp, stalls } = await page.evaluate(() => measured);
  const side = await page.locator(".panel canvas").evaluate((canvas) => canvas.width);
  console.log(`                     ${longest(stalls)} while a formula is typed`);
  console.log(`from its last key    ${seconds(coarse - start)} coarse, ${seconds(sharp - start)} sharp (${side}²)`);
}

async function megabytes(urls) {
  let bytes = 0;
  for (const url of urls) {
    const [response] = await once(get(url, { headers: { "Accept-Encoding": "gzip" } }), "response");
    for await (const chunk of response) bytes += chunk.length;
  }
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

/** Runs in the lab's worker. Adds up the time from each shader's text to its finished pipeline. */
function clockCompiler() {
  const { createShaderModule, createComputePipelineAsync } = GPUDevice.prototype;
  let start;
  self.compiling = 0;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    start = performance.now();
    return createShaderModule.call(this, descriptor);
  };
  GPUDevice.prototype.createComputePipelineAsync = function (descriptor) {
    return createComputePipelineAsync.call(this, descriptor).finally(() => {
      self.compiling += performance.now() - start;
    });
  };
}

/** Runs in the page. A first map of a few pixels is all overhead: writing the shader, compiling it and starting it. */
async function timeFirstMap({ format, scheme }) {
  const start = performance.now();
  await lab.call("map", { scene: { format, width: 8, height: 8 }, scheme });
  return performance.now() - start;
}

async function shaders(browser, url, format) {
  const page = await browser.newPage();
  await page.goto(new URL("page.css", url).href);
  const { schemes } = await page.evaluate(async () => {
    window.lab = (await import("./lab.js")).spawnLab();
    await lab.call("open", { device: "gpu" });
    return lab.call("catalogue", {});
  });
  const [worker] = page.workers();
  await worker.evaluate(clockCompiler);
  const names = schemes.filter((scheme) => scheme.formats.includes(format)).map((scheme) => scheme.name);
  const times = [];
  // The first to run also pays for the shaders that all maps share.
  for (const scheme of new Set(["exact", ...names])) {
    const before = await worker.evaluate(() => compiling);
    const firstMap = await page.evaluate(timeFirstMap, { format, scheme });
    times.push({ scheme, firstMap, compile: (await worker.evaluate(() => compiling)) - before });
  }
  await page.close();
  console.log(`\n${format.padEnd(15)}compile  first map`);
  for (const { scheme, compile, firstMap } of times.sort((a, b) => b.compile - a.compile)) {
    console.log(`${scheme.padEnd(15)}${seconds(compile)}   ${seconds(firstMap)}`);
  }
}

const formats = process.argv.slice(2);
const server = await startServer();
const browser = await launchChromium();
try {
  await firstScreen(browser, server.url);
  for (const format of formats) await shaders(browser, server.url, format);
} finally {
  await browser.close();
  server.stop();
}
