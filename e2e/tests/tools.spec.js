import { expect, expectAccessible, test } from "./site.js";

test("the playground follows the typing, and its address keeps the code", async ({ page }) => {
  await page.goto("/playground");
  await page
    .getByLabel("Java, or describe() text")
    .fill('builder.stream("a").map((k, v) -> KeyValue.pair(k, v)).groupByKey().count();');
  await page.getByLabel("Partitions").fill("a=5");
  await expect(page.locator("#sw-results")).toContainText("10 tasks in all");
  await page.reload();
  await expect(page.locator("#sw-results")).toContainText("Use mapValues");
  await expectAccessible(page);

  await page.getByLabel("Java, or describe() text").fill('builder.stream("a")\n  .through("b");');
  await expect(page.getByRole("alert")).toContainText("(line 2)");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("every lab of windows and joins can be stepped through", async ({ page }) => {
      await page.goto("/labs");
      for (const operation of await page.getByRole("list", { name: "Operation" }).getByRole("link").allTextContents()) {
        await page.getByRole("link", { name: operation, exact: true }).click();
        await expect(page.locator("figure .heading")).toContainText(operation);
        const records = await page.locator(".log li").count();
        await page.getByRole("link", { name: "Start", exact: true }).click();
        for (let step = 0; step < records; step++) {
          await expect(page.locator(".log li")).toHaveCount(step);
          await page.getByRole("link", { name: "Next", exact: true }).click();
        }
        await expect(page.getByRole("status")).toHaveText(`After ${records} of ${records}`);
      }
    });
  });
}

test("the labs follow their forms", async ({ page }) => {
  await page.goto("/labs");
  await expect(page.locator(".log li").last()).toContainText("dropped: stream time 15 has reached end 10 + grace 5");
  await page.getByLabel("Grace").fill("6");
  await expect(page.locator(".log li").last()).toContainText("counted in [0, 10)");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Four windows" }).click();
  for (const step of [1, 2, 3]) {
    await page.getByLabel("Stop after").fill(`${step}`);
    await expect(page.locator(".arrived")).toHaveCount(4 * step);
  }
  await expectAccessible(page);

  await page.getByRole("link", { name: "Tasks and threads" }).click();
  await page.getByLabel("Instances").fill("5");
  await expect(page.getByRole("status")).toHaveText("12 tasks, and 3 idle threads.");
  await expectAccessible(page);
});

test("a timeline in a chapter steps in place", async ({ page }) => {
  await page.goto("/chapters/windows");
  const figure = page.locator("figure.timeline").first();
  await figure.getByRole("link", { name: "Back" }).click();
  await expect(figure.getByRole("status")).toHaveText("After 3 of 4");
  await expect(page).toHaveURL("/chapters/windows");
});

test("each kind of drill can be answered", async ({ page }) => {
  await page.goto("/drills");
  for (const address of await page.locator(".tiles a").evaluateAll((links) => links.map((link) => link.href))) {
    await page.goto(address);
    await page.getByRole("radio").first().check();
    await page.getByRole("button", { name: "Check" }).click();
    await expect(page.getByRole("link", { name: "Next drill" })).toBeVisible();
    await expectAccessible(page);
  }
});
