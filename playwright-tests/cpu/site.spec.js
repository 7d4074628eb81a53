import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, sharpMaps, test } from "../fixtures.js";

// The least that a static host knows. WebAssembly is not among it.
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function writeSite(testInfo) {
  const folder = testInfo.outputPath("site");
  execFileSync("go", ["run", "./cmd/argand", "site", folder], { stdio: "pipe" });
  return folder;
}

test("argand site works under a sub-path, with no special headers, and its first screen is within 3 MB", async ({
  page,
}, testInfo) => {
  const folder = writeSite(testInfo);
  const fetched = new Map();
  const host = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    if (!url.startsWith("/course/argand/")) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    fetched.set(name, await readFile(join(folder, name)));
    response.end(fetched.get(name));
  });
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
  try {
    await page.goto(`http://127.0.0.1:${host.address().port}/course/argand/#v=1&schemes=naive&format=e4m3`);
    await sharpMaps(page);
    await expect(page.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveAttribute(
      "content",
      /default-src 'none'/,
    );
    const gzipped = [...fetched.values()].reduce((bytes, file) => bytes + gzipSync(file).length, 0);
    expect(fetched.has("argand.wasm")).toBe(true);
    expect(gzipped).toBeLessThanOrEqual(3e6);
  } finally {
    host.closeAllConnections();
    host.close();
  }
});

test("opened from a file, the page says how to serve it", async ({ page, faults }, testInfo) => {
  await page.goto(pathToFileURL(join(writeSite(testInfo), "index.html")).href);
  await expect(page.getByRole("alert")).toContainText("argand serve");
  await page.goto("about:blank");
  faults.length = 0; // the browser has refused page.js
});
