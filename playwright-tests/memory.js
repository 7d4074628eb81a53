import { expect, settled } from "./fixtures.js";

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
export async function openOnScales(page, link) {
  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${instrument})();${await response.text()}` });
  });
  await page.goto(`./#${link}`);
  await settled(page);
  // Everything is still made and laid out. Painting it in software would take most of the time.
  await page.evaluate(() => document.body.style.setProperty("visibility", "hidden"));
  const [lab] = page.workers();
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
    // A node whose last reference was JavaScript's takes a second collection.
    await browser.send("HeapProfiler.collectGarbage");
    await browser.send("HeapProfiler.collectGarbage");
    await askWorker("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await browser.send("Memory.getDOMCounters");
    const wasmHeaps = await Promise.all(
      page.workers().map((each) => each.evaluate(() => wasmMemory.buffer.byteLength)),
    );
    return {
      nodes,
      listeners: jsEventListeners,
      pageHeap: (await browser.send("Runtime.getHeapUsage")).usedSize,
      workerHeap: (await askWorker("Runtime.getHeapUsage")).usedSize,
      wasmHeap: wasmHeaps.reduce((sum, bytes) => sum + bytes),
      ...(await lab.evaluate(() => ({
        buffers: liveBuffers.size,
        bufferBytes: [...liveBuffers].reduce((sum, buffer) => sum + buffer.size, 0),
      }))),
    };
  };
}

/** Heaps settle in steps, as code is optimised and Go's collector paces itself. Counts may not grow by one a change. */
const slack = {
  nodes: 150,
  listeners: 20,
  pageHeap: mebibyte,
  workerHeap: mebibyte,
  wasmHeap: 4 * mebibyte,
  buffers: 0,
  bufferBytes: 0,
};

export function expectFlat(before, after) {
  for (const [name, most] of Object.entries(slack)) {
    expect.soft(after[name] - before[name], `growth of ${name}`).toBeLessThanOrEqual(most);
  }
}

/** Opens each link in turn. Work that is not waited for is abandoned for the next link's. */
export function roam(page, steps) {
  return page.evaluate(async (steps) => {
    const pause = () => new Promise((done) => setTimeout(done, 5));
    for (const { link, wait } of steps) {
      await new Promise((shown) => {
        addEventListener("hashchange", shown, { once: true });
        location.hash = link;
      });
      do await pause();
      while (wait && document.querySelector("[aria-busy=true]"));
    }
  }, steps);
}
