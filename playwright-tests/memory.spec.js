import { viewNames } from "../web/page/state.ts";
import { expect, follow, settled, test } from "./fixtures.js";

const changes = 200;
const mebibyte = 2 ** 20;

/** Runs in the worker before its own script, and keeps what JavaScript cannot otherwise ask for. */
function instrument() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiateStreaming(...args);
    self.wasmMemory = made.instance.exports.mem;
    return made;
  };
  self.liveBuffers = new Set();
  const { createBuffer } = GPUDevice.prototype;
  const { destroy } = GPUBuffer.prototype;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    const buffer = createBuffer.call(this, descriptor);
    self.liveBuffers.add(buffer);
    return buffer;
  };
  GPUBuffer.prototype.destroy = function () {
    self.liveBuffers.delete(this);
    destroy.call(this);
  };
}

/** Opens the page, and returns the function that weighs it. */
async function openOnScales(page, link) {
  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${instrument})();${await response.text()}` });
  });
  await page.goto(`./#${link}`);
  await settled(page);
  const [worker] = page.workers();
  const browser = await page.context().newCDPSession(page);
  const { targetInfos } = await browser.send("Target.getTargets");
  const { targetId } = targetInfos.find(({ type }) => type === "worker");
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId });
  const askWorker = (method) =>
    new Promise((answer) => {
      browser.once("Target.receivedMessageFromTarget", ({ message }) => answer(JSON.parse(message).result));
      browser.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) });
    });
  return async () => {
    await settled(page);
    await browser.send("HeapProfiler.collectGarbage");
    await askWorker("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await browser.send("Memory.getDOMCounters");
    return {
      nodes,
      listeners: jsEventListeners,
      pageHeap: (await browser.send("Runtime.getHeapUsage")).usedSize,
      workerHeap: (await askWorker("Runtime.getHeapUsage")).usedSize,
      ...(await worker.evaluate(() => ({
        wasmHeap: wasmMemory.buffer.byteLength,
        buffers: liveBuffers.size,
        bufferBytes: [...liveBuffers].reduce((sum, buffer) => sum + buffer.size, 0),
      }))),
    };
  };
}

/** Heaps settle in steps, as code is optimised and Go's collector paces itself. Counts may not grow by one a change. */
const slack = {
  nodes: 100,
  listeners: 20,
  pageHeap: mebibyte,
  workerHeap: mebibyte,
  wasmHeap: 4 * mebibyte,
  buffers: 0,
  bufferBytes: 0,
};

function expectFlat(before, after) {
  console.log(JSON.stringify([before, after]));
  for (const [name, most] of Object.entries(slack)) {
    expect.soft(after[name] - before[name], `growth of ${name}`).toBeLessThanOrEqual(most);
  }
}

test.use({ viewport: { width: 360, height: 600 } });

test("memory is flat over 200 changes of a map's view, on WebGPU", async ({ page }) => {
  const link = (i) => `schemes=naive,smith&format=e4m3&map=plane&viewport=${i},${i + 1},0,1`;
  const weigh = await openOnScales(page, link(0));
  const roam = async (times) => {
    for (let i = 1; i <= times; i++) {
      await follow(page, link(i));
      // Three in four are abandoned for the next, as in a drag.
      if (i % 4 === 0) await settled(page);
    }
    return weigh();
  };
  const before = await roam(40);
  expect(before.buffers).toBeGreaterThan(0);
  expectFlat(before, await roam(changes));
});

test("memory is flat over 200 changes from view to view", async ({ page }) => {
  const link = (view, round) =>
    `device=cpu&view=${view}&schemes=naive,smith&format=e4m3&samples=1000&seed=${round}&dividend=${round + 1}&viewport=0,${1 + round / 8},0,1`;
  const weigh = await openOnScales(page, link("census", 0));
  const tour = async (round, wait) => {
    for (const view of viewNames) {
      await follow(page, link(view, round));
      if (wait) await settled(page);
    }
  };
  const rounds = async (times) => {
    for (let round = 1; round < times; round++) await tour(round, round % 4 === 0);
    await tour(0, true);
    return weigh();
  };
  const before = await rounds(5);
  expectFlat(before, await rounds(Math.ceil(changes / viewNames.length)));
});
