import { cpSync, writeFileSync } from "node:fs";
import { expect, expectAccessible, expectFits, test } from "./site.js";

const STEPS = ["builder.stream(..)", "builder.build()", "streams.start()", "streams.close()"];

async function openStarter(site, page, address = "/chapters/first-steps") {
  cpSync(new URL("../../server/starter", import.meta.url), site.content, { recursive: true });
  await expect.poll(async () => (await page.goto(address)).status(), { timeout: 20_000 }).toBe(200);
}

async function check(card, verdict = "✓ Right") {
  await card.getByRole("button", { name: "Check" }).click();
  await expect(card.locator(".verdict")).toHaveText(verdict);
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("a learner answers every kind of question, and finds it all after a kill", async ({ site, page }) => {
      const inspect = javaScriptEnabled ? expectAccessible : expectFits;
      const card = (number) => page.locator(`#sw-q${number}`);
      await page.goto("/");
      await inspect(page);
      await page.getByRole("link", { name: /^Start/ }).click();
      await expect(page.locator("h1")).toHaveText("What Streams is");
      await openStarter(site, page);
      await inspect(page);

      await card(1).getByLabel("peek").check();
      await check(card(1), "✗ Not right");
      await expect(card(1)).toContainText("It returns the stream, so the chain goes on.");
      await card(2).getByLabel("count").check();
      await card(2).getByLabel("reduce").check();
      await check(card(2));
      for (const [place, step] of STEPS.entries()) {
        if (!javaScriptEnabled)
          await card(3)
            .getByLabel(step)
            .selectOption({ label: `${place + 1}` });
        for (let moves = 0; javaScriptEnabled && moves < 3; moves++) {
          await card(3)
            .getByRole("button", { name: `Move down: ${step}` })
            .press("Enter");
        }
      }
      await expect(card(3).locator(".verdict")).toHaveCount(0);
      await check(card(3));
      for (const [call, label] of [
        ["builder.stream", "KStream"],
        ["builder.table", "KTable"],
        ["grouped.count", "KTable"],
      ]) {
        await card(4).getByLabel(call).selectOption({ label });
      }
      await check(card(4));
      await card(5).getByLabel("Your answer").fill("NUM.stream.threads ");
      await check(card(5));
      await expect(page.locator("#sw-outcome")).toContainText("Your score: 4 of 5.");
      await expect(page.locator("#sw-score")).toHaveText("4/5");
      await inspect(page);

      await page.getByRole("link", { name: /Questions that the model answers/ }).click();
      await card(1).getByLabel("Your answer").fill("four or eight");
      await card(1).getByRole("button", { name: "Check" }).click();
      await expect(card(1).getByRole("alert")).toHaveText("Answer with one number, in digits.");
      await inspect(page);
      await card(1).getByLabel("Your answer").fill("8");
      await check(card(1));
      await expect(card(1).locator("svg")).toBeVisible();
      const editor = card(3).getByLabel("Edit the code");
      await editor.fill((await editor.inputValue()).replace("groupBy((voter, song) -> voter)", "groupByKey()"));
      await check(card(3));
      await inspect(page);

      await site.stop("SIGKILL");
      await site.start();
      await page.goto("/progress");
      await expect(page.locator(".masteries li", { hasText: "First steps" })).toContainText(
        "6 right, 1 missed, 1 unseen",
      );
      await inspect(page);
      await page.goto("/chapters/first-steps");
      await page.getByRole("button", { name: "Retake the 1 missed" }).click();
      await expect(page.locator(".card")).toHaveCount(1);
    });
  });
}

test("a choice outlives a reload, and a spell offline", async ({ site, page, context }) => {
  await openStarter(site, page);
  const card = page.locator("#sw-q1");
  const order = await card.locator(".option").allTextContents();
  await card.getByLabel("foreach").check();
  await page.reload();
  await expect(card.locator(".option")).toHaveText(order);
  await expect(card.getByLabel("foreach")).toBeChecked();

  await context.setOffline(true);
  await card.getByRole("button", { name: "Check" }).click();
  await expect(card.getByRole("alert")).toContainText("cannot be reached");
  await context.setOffline(false);
  await check(card);
});

test("scripts in markdown, Java and SVG stay inert", async ({ site, page }) => {
  const attack = "<script>document.title='taken'</script><img src=x onerror=\"document.title='taken'\">";
  writeFileSync(
    `${site.content}/trap.svg`,
    `<svg xmlns="http://www.w3.org/2000/svg"><script>window.taken=1</script></svg>`,
  );
  writeFileSync(
    `${site.content}/trap.md`,
    `# Trap ${attack}\n\n${attack}\n\n![trap](trap.svg)\n\n\`\`\`java\n// ${attack}\n\`\`\`\n`,
  );
  await openStarter(site, page, "/chapters/trap");
  await expect(page).toHaveTitle(/^Trap /);
  await expect(page.locator("main script, main [onerror]")).toHaveCount(0);
  await page.goto("/files/trap.svg");
  expect(await page.evaluate(() => window.taken)).toBeUndefined();
});
