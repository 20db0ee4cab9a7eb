import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();

export default defineConfig({
  testDir: "tests",
  timeout: 240_000,
  workers: 2,
  reporter: "list",
  use: { launchOptions: { executablePath }, actionTimeout: 15_000 },
  projects: [
    { name: "desktop", use: { viewport: { width: 1440, height: 900 } } },
    { name: "phone", use: { viewport: { width: 390, height: 844 }, hasTouch: true } },
  ],
});
