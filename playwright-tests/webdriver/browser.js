// Drives the browsers that Playwright has no build of here, through WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test as base, expect } from "@playwright/test";

export { expect };

const browsers = {
  // It computes on the system's Vulkan driver.
  firefox: {
    command: (port) => ["geckodriver", `--port=${port}`, "--websocket-port=0"],
    capabilities: {
      "moz:firefoxOptions": {
        args: ["-headless"],
        prefs: { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true },
      },
    },
  },
  // It has no WebGPU.
  webkit: {
    command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function request(url, method, body) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.message}`);
  return value;
}

function pageOf(session, baseURL) {
  const post = (path, body = {}) => request(`${session}/${path}`, "POST", body);
  return {
    /** Opens a link's fragment. The page loads only the first time. */
    open: (fragment) => post("url", { url: `${baseURL}#v=1&${fragment}` }),
    evaluate: (script, ...args) => post("execute/sync", { script: `return (${script})(...arguments)`, args }),
    async click(label) {
      const found = await post("element", { using: "xpath", value: `//button[normalize-space()="${label}"]` });
      await post(`element/${Object.values(found)[0]}/click`);
    },
    screenshot: async () => Buffer.from(await request(`${session}/screenshot`, "GET"), "base64"),
    resize: (width, height) => post("window/rect", { width, height }),
  };
}

export const test = base.extend({
  /** A page in the browser that the project is named after. */
  page: async ({ baseURL }, use, testInfo) => {
    const { command, capabilities } = browsers[testInfo.project.name];
    const port = await freePort();
    const [program, ...args] = command(port);
    // In a group of its own, so that the browser ends with it.
    const driver = spawn(program, args, { detached: true, stdio: "ignore" });
    await once(driver, "spawn");
    try {
      const address = `http://127.0.0.1:${port}`;
      await expect(() => request(`${address}/status`, "GET")).toPass({ timeout: 30_000 });
      const { sessionId } = await request(`${address}/session`, "POST", {
        capabilities: { alwaysMatch: capabilities },
      });
      const session = `${address}/session/${sessionId}`;
      const page = pageOf(session, baseURL);
      await page.resize(1280, 1000);
      await use(page);
      await testInfo.attach("last screen", { body: await page.screenshot(), contentType: "image/png" });
      await request(session, "DELETE");
    } finally {
      process.kill(-driver.pid);
    }
  },
});
