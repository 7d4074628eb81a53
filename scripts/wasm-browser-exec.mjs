#!/usr/bin/env node
// Runs a Go program built for js/wasm in a Chromium worker that has WebGPU:
//
//   GOOS=js GOARCH=wasm go test -exec "$PWD/scripts/wasm-browser-exec.mjs" ./gpu
//
// Its arguments, output, exit status and files are this process's.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "./chromium.mjs";

const [program, ...args] = process.argv.slice(2);
if (!program) {
  console.error("usage: wasm-browser-exec.mjs PROGRAM.wasm [ARGUMENT...]");
  process.exit(2);
}

// Go's js/wasm port has room for only 8 KiB of arguments and environment.
const passedOn = /^(CI|HOME|GODEBUG|GOGC|GOTRACEBACK|ARGAND_\w+|RAPID_\w+)$/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => passedOn.test(name)));
env.TMPDIR = tmpdir();

async function serveProgram() {
  const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  const files = new Map([
    ["/", ["text/html", '<!doctype html><link rel="icon" href="data:,"><title>go test</title>']],
    ["/wasm_exec.js", ["text/javascript", fs.readFileSync(join(goroot, "lib/wasm/wasm_exec.js"))]],
    ["/worker.js", ["text/javascript", fs.readFileSync(new URL("wasm-browser-worker.js", import.meta.url))]],
    ["/program.wasm", ["application/wasm", fs.readFileSync(program)]],
  ]);
  const server = createServer((request, response) => {
    const [type, body] = files.get(request.url) ?? ["text/plain"];
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

// File calls come over Playwright's pipe, not the server, where any local program could make them.
function fileCall(name, parameters) {
  try {
    if (name === "chdir") {
      return { value: process.chdir(...parameters) };
    }
    if (name === "read") {
      const [descriptor, length, position] = parameters;
      const bytes = new Uint8Array(length);
      return { value: bytes.slice(0, fs.readSync(descriptor, bytes, 0, length, position)) };
    }
    const value = fs[`${name}Sync`](...parameters);
    return { value: value instanceof fs.Stats ? { ...value } : value };
  } catch (error) {
    return { failure: { code: error.code, message: error.message } };
  }
}

// This function runs in the page, and only passes messages on.
function runWorker(start) {
  return new Promise((resolve, reject) => {
    const worker = new Worker("/worker.js");
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = async ({ data: { id, name, parameters, status } }) => {
      if (name) {
        worker.postMessage({ id, ...(await globalThis.fileCall(name, parameters)) });
      } else {
        resolve(status);
      }
    };
    worker.postMessage(start);
  });
}

const server = await serveProgram();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.error(`browser ${message.type()}: ${message.text()}`));
  await page.exposeFunction("fileCall", fileCall);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const start = { argv: [program, ...args], env, cwd: process.cwd(), constants: { ...fs.constants } };
  process.exitCode = await page.evaluate(runWorker, start);
} finally {
  await browser.close();
  server.close();
}
