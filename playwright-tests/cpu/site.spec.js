import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, sharpMaps, test } from "../fixtures.js";

// The least that a static host knows. WebAssembly is not among it.
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function writeSite(testInfo) {
  const folder = testInfo.outputPath("site");
  execFileSync("go", ["run", "./cmd/argand", "site", folder], { stdio: "pipe" });
  return folder;
}

test("argand site works under a sub-path, with no special headers", async ({ page }, testInfo) => {
  const folder = writeSite(testInfo);
  const host = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    if (!url.startsWith("/course/argand/")) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    response.end(await readFile(join(folder, name)));
  });
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
  try {
    await page.goto(`http://127.0.0.1:${host.address().port}/course/argand/#v=1&schemes=naive&format=e4m3`);
    await sharpMaps(page);
    await expect(page.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveAttribute(
      "content",
      /default-src 'none'/,
    );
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
