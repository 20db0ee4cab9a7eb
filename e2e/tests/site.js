// A running Streamwise for each worker, and checks that every page must pass.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

const binary = process.env.STREAMWISE ?? fileURLToPath(new URL("../../target/debug/streamwise", import.meta.url));

class Site {
  root = mkdtempSync("/tmp/streamwise-e2e-");
  content = `${this.root}/content`;
  url = "http://127.0.0.1:0";

  constructor() {
    chmodSync(this.root, 0o755);
    mkdirSync(this.content);
  }

  async start() {
    const options = ["--listen", new URL(this.url).host, "--data", `${this.root}/data`, "--content", this.content];
    this.process = spawn(binary, options, {
      env: { ...process.env, DATABASE_URL: "" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(this.process.stdout)) {
      if (line.startsWith("To become the first admin")) this.claimLink = line.split(" ").at(-1);
      if (line.startsWith("Streamwise is at ")) {
        this.url = line.split(" ").at(-1);
        return;
      }
    }
    throw new Error("the server did not start");
  }

  async stop(signal) {
    this.process.kill(signal);
    await once(this.process, "exit");
  }
}

export const test = base.extend({
  site: [
    async ({ browserName: _ }, use) => {
      const site = new Site();
      await site.start();
      await use(site);
      await site.stop("SIGTERM");
      rmSync(site.root, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function expectFits(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, `${page.url()} scrolls sideways`).toBeLessThanOrEqual(0);
}

/** Needs scripts on, since axe is one. With SCREENSHOTS naming a folder, it also saves a picture there. */
export async function expectAccessible(page) {
  await expectFits(page);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) {
      const name = `${await page.title()} ${test.info().project.name} ${colorScheme}`.replace(/[^\p{L}\d]+/gu, "-");
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
    }
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    expect(found, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}

export const PASSWORD = "plum kettle sonata";

/** On a page that signs up or in. */
export async function enter(page, name) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel(/password/i).fill(PASSWORD);
  await press(page, /^Sign (up|in)$/);
}

export function press(scope, name) {
  return scope.getByRole("button", { name, exact: true }).click();
}

export function follow(page, name) {
  return page.getByRole("link", { name }).first().click();
}

export { expect };
