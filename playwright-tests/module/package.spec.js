import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, createServer } from "vite";
import { expect } from "../fixtures.js";
import { divisions, exactQuotients } from "./oracle.js";
import { run, test } from "./project.js";
// These run in this file's worker, since two workers would pack into npm/dist at once.
import "./pasted.js";
import "./wgsl.js";

/** Lines that compile only if each function's result has the type that the catalogue gives it. */
function resultTypeChecks() {
  const arrayOf = { real: "Float64Array", complex: "Float64Array", integer: "Int32Array", boolean: "Uint8Array" };
  const listed = run("go", ["run", "./cmd/argand", "wgsl", "--list"]).trim().split("\n");
  return listed.map((line) => {
    const [, name, results] = /^(\w+).*?→ (\(.*?\)|\w+)/.exec(line);
    const types = results.match(/real|complex|integer|boolean/g).map((kind) => arrayOf[kind]);
    const type = name.endsWith("to_f32") ? "Float32Array" : types.length > 1 ? `[${types}]` : types[0];
    return `(await argand.evaluate("${name}", [new Float64Array()])) satisfies ${type};`;
  });
}

test("a consumer type-checks, and sees only what is promised", ({ project }) => {
  const consumer = `import { open, repeat } from "argand";
    const argand = await open();
    (await argand.divide(new Float32Array(), [1, 2])) satisfies Float32Array<ArrayBuffer>;
    (await argand.divide([3, 4], [1, 2], { format: "e4m3" })) satisfies Uint8Array;
    (await argand.divide([3, 4], [1, 2], { format: "tf32", arithmetic: "up+sat" })) satisfies Uint32Array;
    (await argand.evaluate("ldexp", [new Float32Array(), new Int32Array()])) satisfies Float32Array;
    (await argand.reduce("csum", [new Float32Array()])) satisfies [number, number];
    (await argand.evaluate("x*h", [new Float32Array(), repeat(new Float32Array())], { real: ["x"] })) satisfies Float32Array;
    // @ts-expect-error: two formats
    argand.divide(new Float32Array(), new Float64Array());
    // @ts-expect-error: no such format
    argand.evaluate("exp", [1], { format: "f128" });
    // @ts-expect-error: the page's own
    import("argand").then((module) => module.spawnLab);
    // @ts-expect-error: the fast tier has no f64
    import("argand/wgsl").then((module) => module.fast_cdiv_f64);
    ${resultTypeChecks().join("\n")}`;
  writeFileSync(join(project, "consumer.ts"), consumer);
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2023", types: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, exclude: ["dist", "node_modules"] }));
  expect(run(resolve("node_modules/.bin/tsc"), [], project)).toBe("");
  expect(
    run("node", ["--input-type=module", "-e", 'console.log(Object.keys(await import("argand")).join())'], project),
  ).toBe("open,repeat\n");
  expect(JSON.parse(readFileSync(join(project, "node_modules/argand/package.json"))).dependencies).toBeUndefined();
});

async function expectQuotientsExample(page, address) {
  await page.goto(`${address}quotients/`);
  await expect(page.getByRole("status")).toContainText("Computed on");
  const cells = (scheme) => page.getByRole("row", { name: scheme }).getByRole("cell");
  await expect(cells("exact")).toHaveText(["exact", "(2.200, -0.4000)", "(0.5000, 0.000)", "(1.200, 0.4000)"]);
  await expect(cells("naive")).toHaveText(["naive", "(2.200, -0.4000)", "(NaN, NaN)", "(NaN, NaN)"]);
  await expect(page.locator("#why")).toContainText("overflow");
}

test("the quotients example runs in Vite's build", ({ page, built }) => expectQuotientsExample(page, built));

test("the quotients example runs in Vite's development server", async ({ page, project, faults }) => {
  const server = await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    await expectQuotientsExample(page, server.resolvedUrls.local[0]);
    await page.goto("about:blank");
    faults.splice(0, faults.length, ...faults.filter((fault) => !fault.startsWith("debug: [vite] connect")));
  } finally {
    await server.close();
  }
});

async function expectPicture(page, address) {
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  await page.goto(address);
  await expect(page.getByRole("status")).toContainText("Drawn");
  expect(loaded.filter((url) => /wasm|worker/.test(url))).toEqual([]);

  // The first two lie on either side of the branch cut.
  const points = [
    [256, 250],
    [256, 262],
    [40, 60],
    [470, 300],
    [300, 480],
  ];
  const png = (await page.locator("canvas").screenshot()).toString("base64");
  const colours = await page.evaluate(
    async ([png, points]) => {
      const context = new OffscreenCanvas(512, 512).getContext("2d", { willReadFrequently: true });
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(png)])), 0, 0);
      return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data]);
    },
    [png, points],
  );
  points.forEach(([column, row], i) => {
    const [x, y] = [(column + 0.5) / 128 - 2, 2 - (row + 0.5) / 128];
    const [re, im] = exactQuotients([x - 1, y], [x + 1, y], "f64");
    const [angle, octave] = [Math.atan2(im, re) / 2, Math.log2(Math.hypot(re, im)) / 2];
    for (const channel of [0, 1, 2]) {
      const hue = 0.5 + 0.5 * Math.cos(angle - (channel * 2 * Math.PI) / 3);
      const expected = 255 * hue * (0.7 + 0.3 * (octave - Math.floor(octave)));
      expect(Math.abs(colours[i][channel] - expected), `pixel ${column}, ${row}`).toBeLessThan(3);
    }
  });
}

for (const example of ["fragment", "three", "webgl"]) {
  test(`the ${example} example draws its function, and loads no WebAssembly`, ({ page, built }) =>
    expectPicture(page, `${built}${example}/`));
}

test("the webgl example has what its command prints", ({ command }) => {
  const [, args] = /argand (glsl .*) > argand.glsl/.exec(readFileSync("examples/webgl/main.js", "utf8"));
  expect(readFileSync("examples/webgl/argand.glsl", "utf8")).toBe(run(command, args.split(" ")));
});

test("a bundle holds only the WGSL that it imports", async ({ project }) => {
  const rolldownOptions = { input: join(project, "fragment/main.ts") };
  const { output } = await build({ root: project, logLevel: "warn", build: { write: false, rolldownOptions } });
  expect(output).toHaveLength(1);
  const declared = output[0].code.match(/fn argand_(?!fast_impl_)\w+/g).sort();
  // cabs and csqrt call cnorm.
  expect(declared).toEqual(["cabs", "carg", "cdiv", "cnorm", "csqrt"].map((name) => `fn argand_fast_${name}`));
});

test("the manual's examples give what it says", async ({ page, built }) => {
  await page.goto(`${built}manual.html`);
  await page.waitForFunction(() => window.manual);
  const values = await page.evaluate(async () => {
    const { where, exact, naive, root, fraction, exponent, bf16, sum, diagnosis, total, device, code } = manual;
    const { equalised, scaled } = manual;
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    const arrays = [exact, naive, root, fraction, exponent, bf16, equalised, scaled].map((array) => [...array]);
    return { where, arrays, sum, diagnosis, total, complaints: messages.map(({ message }) => message) };
  });
  expect(values).toEqual({
    where: "CPU (WebAssembly)",
    arrays: [[2, -1.5, 0.5, 0], [2, -1.5, NaN, NaN], [0, -2], [0.75], [5], [0x3fc0], [1, 0, 0, -2, 0, 1, 2, 0], [3, 4]],
    sum: 1,
    diagnosis: expect.stringContaining("overflow"),
    total: [5, -4],
    complaints: [],
  });
});

test("the installed module rounds quotients correctly, in a worker and on the caller's device", async ({
  page,
  built,
}) => {
  await page.goto(`${built}harness.html`);
  const cases = { f32: divisions("f32", 500), f64: divisions("f64", 500) };
  const results = await page.evaluate(async (cases) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const [inWorker, own] = await Promise.all([argand.open({ device: "cpu" }), argand.open({ device })]);
    const { STORAGE, COPY_DST, COPY_SRC, MAP_READ } = GPUBufferUsage;
    const upload = (data) => {
      const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | COPY_DST | COPY_SRC });
      device.queue.writeBuffer(buffer, 0, data);
      return buffer;
    };
    const download = async (buffer) => {
      const staging = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, staging);
      device.queue.submit([encoder.finish()]);
      await staging.mapAsync(GPUMapMode.READ);
      return staging.getMappedRange();
    };

    const results = {};
    for (const [format, Floats] of Object.entries({ f32: Float32Array, f64: Float64Array })) {
      const [x, y] = [Floats.from(cases[format].x), Floats.from(cases[format].y)];
      const buffer = upload(x);
      await own.evaluateInto(buffer, "cdiv", [buffer, upload(y)], { format });
      results[format] = {
        worker: [...(await inWorker.divide(x, y))],
        buffers: [...new Floats(await download(buffer))],
      };
      if (format === "f32") results.f32.arrays = [...(await own.divide(x, y))];
    }
    own.close();

    // The device outlives Argand, and runs the caller's own shader.
    const parts = (z) => [0, 1].map((part) => z.filter((_, i) => i % 2 === part));
    const buffers = [cases.f64.x, cases.f64.y].map((z) => upload(wgsl.packComplex128(...parts(z))));
    const code = `${wgsl.link(wgsl.cdiv_f64)}
      @group(0) @binding(0) var<storage, read_write> x: array<vec4u>;
      @group(0) @binding(1) var<storage, read> y: array<vec4u>;
      @compute @workgroup_size(50) fn main(@builtin(global_invocation_id) id: vec3u) {
        x[id.x] = argand_cdiv_f64(x[id.x], y[id.x]);
      }`;
    const compute = { module: device.createShaderModule({ code }) };
    const pipeline = await device.createComputePipelineAsync({ layout: "auto", compute });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(10);
    pass.end();
    device.queue.submit([encoder.finish()]);
    const { re, im } = wgsl.unpackComplex128(await download(buffers[0]));
    results.f64.shader = [...re].flatMap((part, i) => [part, im[i]]);
    return results;
  }, cases);
  const [f32, f64] = [cases.f32.quotients, cases.f64.quotients];
  expect(results.f32).toEqual({ worker: f32, buffers: f32, arrays: f32 });
  expect(results.f64).toEqual({ worker: f64, buffers: f64, shader: f64 });
});
