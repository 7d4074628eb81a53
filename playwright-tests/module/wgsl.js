import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "../fixtures.js";
import { run, test } from "./project.js";

const library = (project) => import(pathToFileURL(join(project, "node_modules/argand/dist/wgsl.js")).href);

/**
 * Digests each public function of a shader together with all that it calls. Private names, whose numbering depends on
 * what else was asked for, count as their own digests. A name that is undeclared, or declared twice, is a failure.
 */
function digests(source) {
  const known = new Map();
  const declarations = source
    .slice(source.indexOf("\n\n"))
    .trim()
    .split(/\n\n(?=\S)/);
  for (const declaration of declarations) {
    const code = declaration.replaceAll(/\/\/.*/g, "");
    const [own] = /argand_\w+/.exec(code);
    if (known.has(own)) throw new Error(`${own} is declared twice`);
    const resolved = code.replaceAll(/argand_\w+/g, (name) => {
      if (name !== own && !known.has(name)) throw new Error(`${own} needs ${name}, which is not declared`);
      return known.get(name) ?? "";
    });
    known.set(own, createHash("sha256").update(resolved).digest("hex"));
  }
  return Object.fromEntries([...known].filter(([name]) => !name.includes("impl_")));
}

test("link gives the code that argand wgsl prints, for every function", async ({ project, command }) => {
  const wgsl = await library(project);
  const unchecked = new Set(Object.keys(wgsl).filter((name) => Array.isArray(wgsl[name])));
  const choices = ["e4m3", "e5m2", "f16", "bf16", "f32", "f64"].map((format) => ["precise", format]);
  for (const [tier, format] of [...choices, ["fast", "f32"]]) {
    const listed = run(command, ["wgsl", "--list", "--tier", tier]).match(/^\w+/gm);
    const names = listed.filter((name) => tier === "fast" || wgsl[`${name}_${format}`]);
    expect(listed.filter((name) => !names.includes(name) && !name.startsWith("cdiv_"))).toEqual([]);
    const printed = digests(run(command, ["wgsl", "--tier", tier, "--format", format, ...names]));
    const exports = Object.keys(printed)
      .filter((name) => !name.endsWith("_result"))
      .map((name) => name.replace("argand_", ""));
    // A function that calls its namesake in another format brings that along, under its public name.
    expect(digests(wgsl.link(...exports.map((name) => wgsl[name])))).toMatchObject(printed);
    for (const name of exports) unchecked.delete(name);
  }
  expect([...unchecked]).toEqual([]);

  const mixed = digests(wgsl.link(wgsl.exp_f64, wgsl.cdiv, wgsl.fast_exp, wgsl.exp_bf16, wgsl.cdiv, wgsl.exp_f64));
  const names = ["cdiv", "cdiv_f32", "exp_bf16", "exp_f64", "fast_exp"];
  expect(Object.keys(mixed).sort()).toEqual(names.map((name) => `argand_${name}`));
  expect(() => wgsl.link(wgsl.cdiv, "cdiv")).toThrow("argument 2 of link is not a function");
});

test("f64 is packed low word first, and comes back the same", async ({ project }) => {
  const { f64Literal, packComplex128, packF64, unpackComplex128, unpackF64 } = await library(project);
  expect([...packF64([0.1, -0])]).toEqual([0x9999999a, 0x3fb99999, 0, 0x80000000]);
  expect([...packComplex128([1], [5e-324])]).toEqual([0, 0x3ff00000, 1, 0]);
  expect(f64Literal(-0.1)).toBe("vec2u(0x9999999au, 0xbfb99999u)");
  expect([...unpackF64(Uint32Array.of(7, 0, 0xfff00000).subarray(1))]).toEqual([-Infinity]);
  const [re, im] = [Float64Array.of(1e300, NaN), Float64Array.of(-0, 3)];
  expect(unpackComplex128(packComplex128(re, im).buffer)).toEqual({ re, im });
  expect(() => packComplex128([1, 2], [3])).toThrow("2 real parts and 1 imaginary");
  expect(() => unpackComplex128(new Uint32Array(6))).toThrow("24 is not a multiple");
  expect(() => unpackF64([0, 0])).toThrow("must be an ArrayBuffer or a typed array");
});
