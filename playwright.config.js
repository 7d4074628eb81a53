import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "playwright-tests",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
});
