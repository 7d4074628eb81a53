import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, preview } from "vite";
import { test as base } from "../fixtures.js";

export function run(command, args, cwd) {
  try {
    return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
  } catch (failure) {
    throw new Error(`${failure.message}\n${failure.stdout}`);
  }
}

/** The manual's examples as one module, which leaves their constants in window.manual. */
function manualExamples() {
  const blocks = readFileSync("docs/javascript.md", "utf8").matchAll(/^```ts\n(.*?)^```/gms);
  const code = Array.from(blocks, ([, block]) => block).join("\n");
  const names = Array.from(code.matchAll(/^const [[{]?(.*?)[\]}]? =/gm), ([, name]) => name);
  return `${code}\nObject.assign(window, { manual: { ${names} } });\n`;
}

// Gives tests the package, as a user's bundle has it.
const harness = `import * as argand from "argand";
import { cdiv_f64, f64Literal, link, packComplex128, unpackComplex128 } from "argand/wgsl";
Object.assign(window, { argand, wgsl: { cdiv_f64, f64Literal, link, packComplex128, unpackComplex128 } });`;

const threeHarness = `import * as TSL from "three/tsl";
import * as THREE from "three/webgpu";
Object.assign(window, { THREE, TSL });`;

function writeProject(folder) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  cpSync("examples", folder, { recursive: true, filter: (path) => !path.includes("node_modules") });
  const scripts = { "manual.ts": manualExamples(), "harness.ts": harness, "three-harness.js": threeHarness };
  for (const [script, code] of Object.entries(scripts)) {
    const page = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./${script}"></script>`;
    writeFileSync(join(folder, script.replace(/\w+$/, "html")), page);
    writeFileSync(join(folder, script), code);
  }
}

export const test = base.extend({
  /** The folder of a fresh project that has installed the packed module. */
  project: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), "argand-project-")));
      try {
        writeProject(folder);
        const tarball = run("npm", [
          "pack",
          "--foreground-scripts=false",
          "./npm",
          "--pack-destination",
          folder,
        ]).trim();
        run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`], folder);
        symlinkSync(resolve("node_modules/three"), join(folder, "node_modules/three"));
        await use(folder);
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
    { scope: "worker", timeout: 600_000 },
  ],

  /** The path of the command argand. */
  command: [
    async ({ project }, use) => {
      const program = join(project, "argand-command");
      run("go", ["build", "-o", program, "./cmd/argand"]);
      await use(program);
    },
    { scope: "worker" },
  ],

  /** The address of that project as Vite builds it, under a sub-path. */
  built: [
    async ({ project }, use) => {
      const pages = ["quotients", "fragment", "three", "webgl"].map((example) => `${example}/index`);
      pages.push("manual", "harness", "three-harness");
      const config = { root: project, base: "/app/", logLevel: "warn" };
      await build({
        ...config,
        build: {
          chunkSizeWarningLimit: 2000,
          rolldownOptions: { input: pages.map((page) => join(project, `${page}.html`)) },
        },
      });
      const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: "worker" },
  ],
});
