// The module as plain files, the way that argand site has it.
import { expect, test } from "../fixtures.js";

test.beforeEach(async ({ page }) => {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("blank");
  await page.evaluate(async () => {
    window.argand = await import("./argand.js");
    window.shown = (array) => [array.constructor.name, ...array];
    window.failureOf = (promise) => promise.then(() => "no failure", String);
  });
});

for (const options of [{ device: "cpu", worker: false }, { device: "gpu" }]) {
  test(`every kind of argument and result, with ${JSON.stringify(options)}`, async ({ page }) => {
    const results = await page.evaluate(async (options) => {
      document.body.append(Object.assign(document.createElement("div"), { id: "fs" }));
      const globals = new Set(Object.getOwnPropertyNames(window));
      const a = await argand.open(options);
      const big = Float32Array.of(9, 2 ** 100, 2 ** 100, 9).subarray(1, 3);
      const explained = await a.explain(big, [1e39, 1], { schemes: ["smith"] });
      return {
        software: a.device.adapter?.software,
        newGlobals: Object.getOwnPropertyNames(window).filter((name) => !globals.has(name)),
        subarray: shown(await a.divide(big, [0, 2])),
        library: shown(await a.divide(big, big, { scheme: "numpy" })),
        empty: shown(await a.divide(new Float32Array(), [1, 0])),
        e4m3: shown(await a.divide(Uint8Array.of(0x38, 0xc0), [2, 0], { format: "e4m3" })),
        tf32: shown(await a.divide(Uint32Array.of(127 << 10, 0), [2, 0], { format: "tf32" })),
        fp4: shown(await a.divide(Uint8Array.of(0b0010, 0b1010), [3, 0], { format: "e2m1fn", arithmetic: "up" })),
        f16: shown(await a.evaluate("sqrt", [new Uint16Array(Float16Array.of(9).buffer)], { format: "f16" })),
        scalars: shown(await a.evaluate("neg", [0])),
        integers: shown(await a.evaluate("ldexp", [3, Int32Array.of(-1, 4)], { format: "f32" })),
        integer: shown(await a.evaluate("ldexp", [Float32Array.of(3), -2])),
        booleans: shown(await a.evaluate("isnan", [Float32Array.of(NaN, 1, Infinity)])),
        pair: (await a.evaluate("frexp", [Float32Array.of(0.375)])).map(shown),
        fast: shown(await a.evaluate("cmul", [Float32Array.of(1, 2), [3, 4]], { tier: "fast" })),
        inner: await a.reduce("cdot_conj", [Float32Array.of(1, 2), Float32Array.of(3, 4)]),
        explained: [explained.format, explained.dividend.re.bits, explained.notes.at(-1)],
      };
    }, options);
    expect(results).toEqual({
      software: options.device === "gpu" ? true : undefined,
      newGlobals: [],
      subarray: ["Float32Array", 2 ** 99, -(2 ** 99)],
      library: ["Float32Array", 1, 0],
      empty: ["Float32Array"],
      e4m3: ["Uint8Array", 0x30, 0xb8],
      tf32: ["Uint32Array", 126 << 10, 0],
      fp4: ["Uint8Array", 0b0001, 0b1000],
      f16: ["Uint16Array", 0x4200],
      scalars: ["Float64Array", -0],
      integers: ["Float32Array", 1.5, 48],
      integer: ["Float32Array", 0.75],
      booleans: ["Uint8Array", 1, 0, 0],
      pair: [
        ["Float32Array", 0.75],
        ["Int32Array", -1],
      ],
      fast: ["Float32Array", -5, 10],
      inner: [11, -2],
      explained: ["f32", "0x71800000", expect.stringContaining("divisor's real part is beyond the largest f32")],
    });
  });
}

for (const options of [{ device: "cpu", worker: false }, { device: "gpu" }]) {
  test(`formulas and repeats, with ${JSON.stringify(options)}`, async ({ page }) => {
    const results = await page.evaluate(async (options) => {
      const a = await argand.open(options);
      const [x, big] = [Float32Array.of(4, -9), Float32Array.of(2 ** 100, 0)];
      // Longer than the stretch that Go takes at once, which then begins within the short array.
      const long = Float32Array.from({ length: 7 * 40_000 }, (_, i) => i);
      const rounded = await a.evaluate("sub", [long, argand.repeat(long.subarray(0, 7))]);
      return {
        complex: shown(await a.evaluate("z*t + w", [2, [0, 1], x])),
        real: shown(await a.evaluate("f(x, c) = x < 0 ? c : sqrt(x)", [x, 7], { real: ["x"] })),
        scheme: shown(await a.evaluate("z/z", [big], { scheme: "naive" })),
        flushed: shown(await a.evaluate("x*x", [Float32Array.of(2 ** -70, 3)], { real: ["x"], arithmetic: "ftz" })),
        divided: shown(await a.divide(Float32Array.of(2, 4, 6, 8), argand.repeat(Float32Array.of(2, 0)))),
        wrong: rounded.filter((value, i) => value !== i - (i % 7)).length,
      };
    }, options);
    expect(results).toEqual({
      complex: ["Float32Array", 8, -17],
      real: ["Float32Array", 2, 7],
      scheme: ["Float32Array", NaN, 0],
      flushed: ["Float32Array", 0, 9],
      divided: ["Float32Array", 1, 2, 3, 4],
      wrong: 0,
    });
  });
}

test("a formula on buffers, of which one repeats", async ({ page }) => {
  const sums = await page.evaluate(async () => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const a = await argand.open({ device });
    const holding = (...values) => {
      const buffer = device.createBuffer({
        size: 2 * values.length,
        usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
      });
      device.queue.writeBuffer(buffer, 0, Float16Array.from(values));
      return buffer;
    };
    const [x, h, f16] = [holding(1, 2, 3, 4, 5, 6), holding(1, 10, 100, NaN), { format: "f16" }];
    await a.evaluateInto(x, "h*x + t", [argand.repeat(h, 3), 1, x], { ...f16, real: ["h", "x"] });
    const first = await a.reduce("sum", [x], f16);
    await a.evaluateInto(x, "add", [x, argand.repeat(holding(1, 2))], f16);
    return [first, await a.reduce("sum", [x], f16)];
  });
  expect(sums).toEqual([981, 990]);
});

for (const worker of [true, false]) {
  test(`long calls report, and can be cancelled and closed, with worker: ${worker}`, async ({ page }) => {
    const results = await page.evaluate(async (worker) => {
      const a = await argand.open({ device: "cpu", worker });
      const x = Float32Array.from({ length: 2 * 300_000 }, (_, i) => i);
      const halves = await a.divide(x, [2, 0]);
      const stop = new AbortController();
      const onProgress = (done, total) => stop.abort(new Error(`${done < total} of ${total}`));
      const cancelled = await failureOf(a.evaluate("casin", [x], { signal: stop.signal, onProgress }));
      const afterwards = shown(await a.divide([1, 0], [2, 0]));
      const underWay = failureOf(a.evaluate("casin", [x]));
      a.close();
      return {
        wrong: x.filter((value, i) => halves[i] !== value / 2).length,
        cancelled,
        afterwards,
        closed: [await underWay, await failureOf(a.divide(x, x))],
      };
    }, worker);
    expect(results).toEqual({
      wrong: 0,
      cancelled: "Error: true of 300000",
      afterwards: ["Float64Array", 0.5, 0],
      closed: Array(2).fill("Error: this Argand has been closed"),
    });
  });
}

/** Checks that each call of a table, a line of code in the page, fails with its words. */
async function expectFailures(page, table) {
  for (const [call, words] of table) {
    expect.soft(await page.evaluate(`failureOf(${call})`), call).toContain(words);
  }
}

test("a formula is explained, and has a true value", async ({ page }) => {
  const found = await page.evaluate(async () => {
    const a = await argand.open({ device: "cpu" });
    const versine = await a.explain("1 - cos(x)", { x: 1e-3 }, { format: "f32", also: ["x^2/2"] });
    const root = await a.explain("csqrt", { z: [-4, -0] });
    const onTheCut = "sqrt(-1 + i*(exp(x)*exp(-x) - 1))";
    return {
      blamed: versine.schemes[0].trace.find(({ culprit }) => culprit).source,
      isReal: versine.real,
      names: versine.schemes.map(({ name }) => name),
      better: versine.rewrites[0].formula,
      root: root.exact.text,
      exact: shown(await a.evaluate("x*0.1 - 0.3", [3], { tier: "exact" })),
      undecided: await a.evaluate(onTheCut, [Float64Array.of(0, 1)], { tier: "exact", real: ["x"] }).catch(String),
      badValue: await a.explain("z*z", { z: [1] }).catch(String),
    };
  });
  expect(found).toEqual({
    blamed: "1 - cos(x)",
    isReal: ["x"],
    names: ["formula", "x^2/2"],
    better: "2*sin(x/2)^2",
    root: "0-2i",
    exact: ["Float64Array", 0],
    undecided: expect.stringContaining("index 1: the true value is undecided"),
    badValue: expect.stringContaining("the value of z must be"),
  });
});

test("a bad call says what is wrong", async ({ page }) => {
  await page.evaluate(async () => {
    window.a = await argand.open();
    window.z = Float32Array.of(1, 2);
  });
  expect(await page.evaluate(() => a.device.fallback)).toContain("real GPU");
  await expectFailures(page, [
    ["argand.open({ device: 'tpu' })", "choose auto, gpu or cpu"],
    ["argand.open({ device: navigator.gpu })", "or a GPUDevice, and not of the type GPU"],
    ["argand.open({ signal: AbortSignal.abort() })", "AbortError"],
    ["a.divide(z, new Float32Array(4))", "the divisor holds 2 × complex f32, and the dividend holds 1"],
    ["a.divide(z, new Float32Array(3))", "the divisor is complex, so it holds pairs"],
    ["a.divide(z, new Float64Array(2))", "the divisor must be of the type Float32Array"],
    ["a.divide(z, 2)", "write [2, 0]"],
    ["a.divide(z, '2i')", "and not string"],
    ["a.divide([1, 2, 3, 4], z)", "argument 1 is of the type Array"],
    ["a.divide(z)", "argument 2 is of the type Undefined"],
    ["a.divide(new Uint16Array(2), [1, 0])", "needs the option format: f16 or bf16"],
    ["a.divide(z, z, 'smith')", "the options must be an object"],
    ["a.divide(z, z, { schema: 'smith' })", 'there is no option "schema"'],
    ["a.divide(z, z, { format: 'f128' })", "f128"],
    ["a.divide(z.subarray(2), [1, 0], { scheme: 'smyth' })", "smyth"],
    ["a.divide(z, z, { arithmetic: 'hardware' })", "running on the CPU"],
    ["a.evaluate('sine', [z])", 'there is no function "sine"'],
    ["a.evaluate('sin', z)", "must be in a list"],
    ["a.evaluate('pow', [z])", "arguments to pow must be 2, not 1"],
    ["a.evaluate('sin', [[1, 2]])", "and not a pair"],
    ["a.evaluate('sin', [1], { tier: 'fast' })", "does not run in f64"],
    ["a.evaluate('ldexp', [z, 0.5])", "argument 2 must be a 32-bit integer"],
    ["a.evaluate('z +', [z])", "the formula, character 4"],
    ["a.evaluate('x < 0 ? 1 : x', [z])", 'add the option real: ["x"]'],
    ["a.evaluate('2*x', [z], { real: 'x' })", "must be a list of names"],
    ["a.evaluate('2*x', [[1, 2]], { real: ['x'] })", "argument 1 (x) is real"],
    ["a.evaluate('x*y', [z])", "must be 2, not 1"],
    ["a.evaluate('cdiv', [z, z], { scheme: 'smith' })", "cdiv is a function"],
    ["a.evaluate('add', [new Float32Array(3), argand.repeat(z)])", "the 3 of argument 1 is no multiple"],
    ["a.evaluate('neg', [argand.repeat(z)])", "none gives the length"],
    ["(async () => argand.repeat([1, 2]))()", "nothing of the type Array"],
    ["a.reduce('dot', [z, argand.repeat(z)])", "and no repeat"],
    ["a.evaluate('sum', [z])", "call reduce"],
    ["a.reduce('sin', [z])", 'there is no reduction "sin"'],
    ["a.reduce('sum', [z], { length: 1 })", "pass a subarray"],
    ["a.reduce('sum', [new Uint8Array(2 ** 23 + 1)], { format: 'e4m3' })", "may hold 8388608 elements"],
    ["a.explain(new Float32Array(4), z)", "the dividend must be one complex number"],
    ["a.explain(z, '1+')", "the divisor"],
    ["a.evaluateInto(z, 'neg', [z], { format: 'f32' })", "a result must be a GPUBuffer"],
  ]);
  expect(await page.evaluate(async () => shown(await a.divide(z, z)))).toEqual(["Float32Array", 1, 0]);
});

test("the caller's buffers are checked, and the caller's device is never replaced", async ({ page }) => {
  const sums = await page.evaluate(async () => {
    const request = async () => (await navigator.gpu.requestAdapter()).requestDevice();
    const [device, another] = [await request(), await request()];
    const buffer = (size, usage = GPUBufferUsage.STORAGE, on = device) => on.createBuffer({ size, usage });
    const [a, cpu] = [await argand.open({ device }), await argand.open({ device: "cpu" })];
    const [x, y, f32] = [buffer(16), buffer(16), { format: "f32" }];
    Object.assign(window, { a, cpu, device, another, buffer, x, y, f32 });
    await a.evaluateInto(x, "neg", [2.5], { format: "f32", length: 3 });
    await a.evaluateInto([x, y], "modf", [x], f32);
    return [await a.reduce("sum", [x], f32), await a.reduce("sum", [y], { ...f32, length: 2 })];
  });
  expect(sums).toEqual([-1.5, -4]);
  await expectFailures(page, [
    ["argand.open({ device, worker: true })", "cannot change threads"],
    ["cpu.evaluateInto(x, 'neg', [1], f32)", "give their GPUDevice to open"],
    ["a.divide(x, y, f32)", "only evaluateInto and reduce take"],
    ["a.evaluateInto(x, 'neg', [y])", "need the option format"],
    ["a.evaluateInto(x, 'neg', [new Float32Array(4)], f32)", "argument 1 must be a GPUBuffer or a scalar"],
    ["a.evaluateInto(x, 'neg', [buffer(32)], f32)", "argument 1 has room for more than 4 × real f32"],
    ["a.evaluateInto(x, 'neg', [y], { ...f32, length: 5 })", "takes 20 bytes, and the buffer has 16"],
    ["a.evaluateInto(x, 'neg', [y], { ...f32, length: NaN })", "must be a whole number"],
    ["a.evaluateInto(x, 'neg', [buffer(16, GPUBufferUsage.UNIFORM)], f32)", "lacks GPUBufferUsage.STORAGE"],
    ["a.evaluateInto(x, 'neg', [buffer(16, GPUBufferUsage.STORAGE, another)], f32)", "cannot be used with"],
    ["a.evaluateInto(x, 'cabs', [x], { ...f32, length: 1 })", "one buffer cannot hold both"],
    ["a.evaluateInto(x, 'modf', [y], f32)", "buffers for results must be 2, not 1"],
    ["a.reduce('dot', [x, 2], f32)", "argument 2 must be a GPUBuffer too"],
    ["(y.destroy(), a.evaluateInto(x, 'neg', [y], f32))", "destroyed"],
    ["(device.destroy(), device.lost.then(() => a.divide([1, 2], [3, 4])))", "the WebGPU device was lost"],
  ]);
});

test("a page that wraps setTimeout, as error trackers do, can compute on its own thread", async ({ page }) => {
  const quotients = await page.evaluate(async () => {
    const native = window.setTimeout;
    window.setTimeout = function (...args) {
      return native.apply(this, args);
    };
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const twos = new Float32Array(2 * 300_000).fill(2);
    const found = [];
    for (const options of [{ device: "cpu", worker: false }, { device: "gpu", worker: false }, { device }]) {
      const a = await argand.open(options);
      found.push(shown((await a.divide(twos, [0, 4])).slice(-2)));
    }
    return found;
  });
  expect(quotients).toEqual(Array(3).fill(["Float32Array", 0.5, -0.5]));
});

test("work that the adapter drops is an error, or under auto moves to the CPU", async ({ page, faults }) => {
  await page.evaluate(async () => {
    // Under auto, the module takes only what it believes to be a GPU.
    for (const [name, value] of Object.entries({ description: "a mock GPU", isFallbackAdapter: false })) {
      Object.defineProperty(GPUAdapterInfo.prototype, name, { value });
    }
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const [auto, gpu] = [await argand.open({ worker: false }), await argand.open({ device: "gpu", worker: false })];
    const [own, x] = [await argand.open({ device }), device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE })];
    Object.assign(window, { auto, gpu, own, x, z: Float32Array.of(2, 2) });
    // The shaders pass their first checks, so that only the work itself goes missing.
    for (const a of [auto, gpu]) await a.divide(z, [0, 4]);
    await own.evaluateInto(x, "neg", [x], { format: "f32" });
    GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
  });
  await expectFailures(page, [
    ["gpu.divide(z, [0, 4])", "a mock GPU"],
    ["own.evaluateInto(x, 'neg', [x], { format: 'f32' })", "finished 0 of"],
    ["own.reduce('sum', [z])", "finished 0 of"],
  ]);
  const moved = await page.evaluate(async () => [auto.device.name, shown(await auto.divide(z, [0, 4])), auto.device]);
  expect(moved).toMatchObject([
    expect.stringContaining("a mock GPU"),
    ["Float32Array", 0.5, -0.5],
    { name: "CPU (WebAssembly)", failed: true, fallback: expect.stringContaining("a mock GPU") },
  ]);
  expect(faults.splice(0)).toEqual([expect.stringContaining("moving to the CPU")]);
});
