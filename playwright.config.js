import { defineConfig } from "@playwright/test";
import { executablePath, softwareWebGPU } from "./scripts/chromium.mjs";

// ARGAND_URL names a server that is running already. Otherwise one is started on a free port, and the address that it
// prints is put in that variable before the tests read this file.
const baseURL = process.env.ARGAND_URL;
const webServer = {
  command: "go run ./cmd/argand serve --addr 127.0.0.1:0 --no-open",
  wait: { stdout: /(?<argand_url>http:\S+)/ },
  timeout: 600_000,
  gracefulShutdown: { signal: "SIGINT", timeout: 5000 },
};

export default defineConfig({
  testDir: "playwright-tests",
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // These only end a hang. Speed is measured by playwright-tests/measure.js.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  webServer: baseURL ? undefined : webServer,
  use: { baseURL, viewport: { width: 1280, height: 900 } },
  projects: [
    { name: "firefox", testMatch: "webdriver/*.spec.js" },
    {
      name: "webgpu",
      testIgnore: ["cpu/**", "webdriver/**"],
      use: { launchOptions: { executablePath: executablePath(), args: softwareWebGPU } },
    },
    // Without those flags, Chromium has no adapter.
    { name: "cpu", testMatch: "cpu/*.spec.js", use: { launchOptions: { executablePath: executablePath() } } },
    { name: "webkit", testMatch: "webdriver/*.spec.js" },
  ],
});
