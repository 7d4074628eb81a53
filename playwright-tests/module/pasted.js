// Runs pasted shaders where users paste them, in WebGL 2 and in three.js, and reads their results back.
import { expect } from "../fixtures.js";
import { divisions, exactQuotients } from "./oracle.js";
import { run, test } from "./project.js";

/** Draws a pixel for each four words of z and w, and returns the four words of `expression` there. Without one, it only compiles. */
function inWebGL([library, expression, z, w]) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const program = gl.createProgram();
  const vertex = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
  const fragment = `${library}
    uniform highp usampler2D operands;
    out uvec4 result;
    void main() {
      uvec4 z = texelFetch(operands, ivec2(gl_FragCoord.x, 0), 0), w = texelFetch(operands, ivec2(gl_FragCoord.x, 1), 0);
      result = ${expression ?? "z"};
    }`;
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  if (!expression) return [];
  gl.linkProgram(program);
  gl.useProgram(program);
  const width = z.length / 4;
  const texture = (height, words) => {
    const made = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, made);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, width, height, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    return made;
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture(1, null), 0);
  texture(2, Uint32Array.from([...z, ...w]));
  gl.viewport(0, 0, width, 1);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const words = new Uint32Array(z.length);
  gl.readPixels(0, 0, width, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
  return [...words];
}

/** The same through a three.js material, whose operands and results are f32. */
async function inThree([library, expression, z, w]) {
  const { THREE, TSL } = window;
  const renderer = await new THREE.WebGPURenderer().init();
  if (!renderer.backend.isWebGPUBackend) throw new Error("three.js has fallen back to WebGL");
  const width = z.length / 4;
  const operand = (parts) => {
    const texture = new THREE.DataTexture(Float32Array.from(parts), width, 1, THREE.RGBAFormat, THREE.FloatType);
    texture.needsUpdate = true;
    return TSL.textureLoad(texture, TSL.ivec2(TSL.screenCoordinate.x, 0));
  };
  const material = new THREE.NodeMaterial();
  const result = TSL.wgslFn(`fn result(z: vec4f, w: vec4f) -> vec4f { return ${expression}; }`, [TSL.wgsl(library)]);
  material.fragmentNode = result({ z: operand(z), w: operand(w) });
  const target = new THREE.RenderTarget(width, 1, { type: THREE.FloatType, depthBuffer: false });
  renderer.setRenderTarget(target);
  new THREE.QuadMesh(material).render(renderer);
  return [...(await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, 1))].slice(0, z.length);
}

const wordsOf = (Floats, parts) => [...new Uint32Array(Floats.from(parts).buffer)];
const floatsOf = (Floats, words) => [...new Floats(Uint32Array.from(words).buffer)];

/** Parts of complex numbers, each of any sign and of the size 2^exponent. There are two numbers to a pixel. */
const scaled = (exponents, seed) =>
  exponents.flatMap((exponent, i) =>
    [1, 2, 3, 4].map((k) => Math.fround((1 + ((seed * k + i) % 7) / 8) * (-1) ** ((i * k) >> 1) * 2 ** exponent)),
  );
const everyExponent = Array.from({ length: 254 }, (_, i) => i - 126);
const [dividends, divisors] = [scaled(everyExponent, 3), scaled(everyExponent, 5)];

const pairs = (parts) => Array.from({ length: parts.length / 2 }, (_, i) => parts.slice(2 * i, 2 * i + 2));
const withoutSignedZeros = (parts) => parts.map((part) => part + 0);
const onBothHalves = (vec4, call) => `${vec4}(${call("z.xy", "w.xy")}, ${call("z.zw", "w.zw")})`;

/** The fast functions, with their true values and the roundoffs that they may lose, beyond 8 by the adapter's built-ins. */
const fastTier = [
  {
    call: (z, w) => `argand_fast_cdiv(${z}, ${w})`,
    truth: (z, w) => exactQuotients(z, w, "f64"),
    roundoffs: 18,
  },
  {
    call: (z) => `argand_fast_csqrt(${z})`,
    truth([x, y]) {
      const [size, angle] = [Math.sqrt(Math.hypot(x, y)), Math.atan2(y, x) / 2];
      return [size * Math.cos(angle), size * Math.sin(angle)];
    },
    roundoffs: 40,
  },
  {
    call: (z) => `argand_fast_clog(${z})`,
    truth: ([x, y]) => [Math.log(Math.hypot(x, y)), Math.atan2(y, x)],
    roundoffs: 8200,
  },
  {
    // Of a real argument, since WGSL promises little of sin and cos. Even cos(0) may be 2^−11 off, and is squared.
    call: (z, _, vec2) => `argand_fast_ctanh(${vec2}(${z}.x, 0))`,
    truth: ([x]) => [Math.tanh(x), 0],
    roundoffs: 2 ** 14 + 8,
  },
];

async function expectFastTier(vec2, evaluate) {
  for (const { call, truth, roundoffs } of fastTier) {
    const expression = onBothHalves(vec2.replace("2", "4"), (z, w) => call(z, w, vec2));
    const errors = pairs(await evaluate(expression)).map(([re, im], i) => {
      const [x, y] = truth(dividends.slice(2 * i, 2 * i + 2), divisors.slice(2 * i, 2 * i + 2));
      return (Math.hypot(re - x, im - y) / Math.hypot(x, y)) * 2 ** 24;
    });
    expect(errors).toHaveLength(dividends.length / 2);
    expect(Math.max(...errors), expression).toBeLessThanOrEqual(roundoffs);
  }
}

const fastNames = ["--tier", "fast", "cdiv", "csqrt", "clog", "ctanh"];

test("every function is valid GLSL ES 3.00, whatever its names", async ({ page, command }) => {
  const formulas = [
    "__f(in, vec2, _, gl_x, sample, GL_ES) = main = in*vec2; main + _ + gl_x + sample + GL_ES",
    "f_() = 1/0",
  ];
  for (const [tier, format] of [
    ["fast", "f32"],
    ["precise", "f32"],
    ["precise", "f64"],
  ]) {
    const names = run(command, ["glsl", "--list", "--tier", tier]).match(/^(?!cdiv_widen)\w+/gm);
    const library = run(command, ["glsl", "--tier", tier, "--format", format, ...names, ...formulas]);
    expect(library).not.toMatch(/^\s*#/m);
    await page.evaluate(inWebGL, [library]);
  }
});

test("the GLSL gives the right values in WebGL 2", async ({ page, built, command }) => {
  await page.goto(`${built}harness.html`);
  const evaluate = async (names, Floats, expression, z, w = z) => {
    const operands = [wordsOf(Floats, z), wordsOf(Floats, w)];
    return floatsOf(Floats, await page.evaluate(inWebGL, [run(command, ["glsl", ...names]), expression, ...operands]));
  };

  const [f32, f64] = [divisions("f32", 500), divisions("f64", 500)];
  const onEncodings = onBothHalves("uvec4", (z, w) => `argand_cdiv_f32(${z}, ${w})`);
  expect(await evaluate(["cdiv"], Float32Array, onEncodings, f32.x, f32.y)).toEqual(f32.quotients);
  const inF64 = ["--format", "f64", "cdiv"];
  expect(await evaluate(inF64, Float64Array, "argand_cdiv_f64(z, w)", f64.x, f64.y)).toEqual(f64.quotients);

  // This one has branches, a struct and a table of arrays.
  const reals = Array.from({ length: 400 }, (_, i) => Math.fround(i / 50 - 4));
  const fromGo = await page.evaluate(
    async (reals) => [...(await (await argand.open({ device: "cpu" })).evaluate("erf", [Float32Array.from(reals)]))],
    reals,
  );
  const firsts = (values) => values.filter((_, i) => i % 4 === 0);
  const erf = await evaluate(["erf"], Float32Array, "uvec4(floatBitsToUint(argand_erf(uintBitsToFloat(z.x))))", reals);
  expect(firsts(erf)).toEqual(firsts(fromGo));

  await expectFastTier("vec2", (expression) => {
    const ofFloats = `floatBitsToUint(${expression.replaceAll(/\b([zw])\./g, "uintBitsToFloat($1).")})`;
    return evaluate(fastNames, Float32Array, ofFloats, dividends, divisors);
  });
});

test("the GLSL obeys a toy format and a direction", async ({ page, built, command }) => {
  await page.goto(`${built}harness.html`);
  // In e3m2 the sign is bit 5 and the bias is 3. 27 is the largest finite encoding.
  const magnitude = (bits) => (bits < 4 ? bits / 16 : (4 + (bits & 3)) * 2 ** ((bits >> 2) - 5));
  const value = (bits) => (bits & 32 ? -magnitude(bits & 31) : magnitude(bits));
  const magnitudes = Array.from({ length: 28 }, (_, bits) => magnitude(bits));
  const ascending = [...magnitudes.map((x) => -x).reverse(), ...magnitudes];
  const nonzero = (stride) =>
    Array.from({ length: 800 }, (_, i) => 1 + ((i * stride + (i >> 5)) % 27) + (i % 5 < 2) * 32);
  // The last two quotients overflow, to either side.
  const z = [...nonzero(7), 27, 20, 59, 52];
  const w = [...nonzero(11).reverse(), 1, 2, 2, 1];
  // These products and sums are exact in doubles.
  const roundedUp = pairs(z.map(value)).flatMap(([a, b], i) => {
    const [c, d] = w.slice(2 * i, 2 * i + 2).map(value);
    return [a * c + b * d, b * c - a * d].map((over) => ascending.find((x) => x * (c * c + d * d) >= over) ?? 14);
  });

  const library = run(command, ["glsl", "cdiv", "--format", "e3m2", "--arith", "up+sat"]);
  const expression = onBothHalves("uvec4", (z, w) => `argand_cdiv_e3m2(${z}, ${w})`);
  const quotients = await page.evaluate(inWebGL, [library, expression, z, w]);
  expect(withoutSignedZeros(quotients.map(value))).toEqual(withoutSignedZeros(roundedUp));
});

test("the WGSL gives the right values in three.js", async ({ page, built, command }) => {
  await page.goto(`${built}three-harness.html`);
  const evaluate = (names, expression) =>
    page.evaluate(inThree, [run(command, ["wgsl", ...names]), expression, dividends, divisors]);
  const quotients = onBothHalves("vec4f", (z, w) => `argand_cdiv(${z}, ${w})`);
  expect(withoutSignedZeros(await evaluate(["cdiv"], quotients))).toEqual(
    withoutSignedZeros(exactQuotients(dividends, divisors, "f32")),
  );
  await expectFastTier("vec2f", (expression) => evaluate(fastNames, expression));
});
