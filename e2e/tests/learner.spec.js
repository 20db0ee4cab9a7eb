import { enter, expect, expectAccessible, follow, press, test } from "./site.js";

const CHAPTER = "/chapters/what-streams-is";

/** Enters something in the question that is in view, and returns what its form holds. An order is left as it is. */
async function answerInView(page) {
  const form = page.locator(".sheet:visible form");
  for (const list of await form.locator("select:visible").all()) await list.selectOption({ index: 1 });
  const control = form.locator(".option input, input[type=text]").first();
  if (await control.count())
    await ((await control.getAttribute("type")) === "text" ? control.fill("3") : control.check());
  return entered(form);
}

function entered(form) {
  return form.evaluate((own) => [...new FormData(own)].filter(([name]) => /^(choice|text|slot)/.test(name)).sort());
}

test("a guest signs up, and finds the progress in a second browser", async ({ page, browser, site }) => {
  await page.goto(CHAPTER);
  await page.locator("#sw-q1 .option").first().click();
  await press(page.locator("#sw-q1"), "Check");
  const verdict = await page.locator("#sw-q1 .verdict").textContent();
  await page.goto("/");
  await expect(page.locator("#sw-guest")).toContainText("tied to this browser");
  await follow(page, "Sign up");
  await expectAccessible(page);
  await enter(page, "민지");

  await page.getByText("Set your exam date").click();
  await page.getByLabel("Exam date").fill(new Date(Date.now() + 14 * 864e5).toISOString().slice(0, 10));
  await press(page, "Save");
  await expect(page.locator(".today")).toContainText("Today's plan");
  await expectAccessible(page);

  const second = await browser.newPage({ baseURL: site.url });
  await second.goto("/sign-in");
  await enter(second, "민지");
  await expect(second.locator(".today")).toContainText("Today's plan");
  await second.goto(CHAPTER);
  await expect(second.locator("#sw-q1 .verdict")).toHaveText(verdict);
  await page.goto("/account");
  await expectAccessible(page);
});

test("an exam loses no answer to a reload, a spell offline or a restart", async ({ page, context, site }) => {
  await page.goto("/exams");
  await expectAccessible(page);
  await press(page, "Start the short mock exam");
  const [status, answers] = [page.locator("#sw-saved"), []];
  const answerTwo = async () => {
    for (const _ of [1, 2]) {
      answers.push(await answerInView(page));
      await press(page, "Next");
    }
  };
  await expect(page.locator("#sw-clock")).toHaveText(/^(30:00|29:\d\d) left$/);
  await page.getByRole("checkbox", { name: "Flag for later" }).check();
  await answerTwo();
  await expect(status).toHaveText("✓ Saved");
  await page.reload();
  await expect(page.locator(".sheet:visible .eyebrow").first()).toHaveText("Question 3 of 20");

  await context.setOffline(true);
  await answerTwo();
  await expect(status).toContainText("2 not saved");
  await expectAccessible(page);
  await context.setOffline(false);
  await expect(status).toHaveText("✓ Saved");

  await site.stop("SIGKILL");
  await answerTwo();
  await expect(status).toContainText("2 not saved");
  const address = page.url();
  await page.goto("about:blank");
  await site.start();
  await page.goto(address);
  await expect(status).toHaveText("✓ Saved");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  for (const [index, answer] of answers.entries())
    expect(await entered(page.locator(`#sw-q${index + 1}-form`))).toEqual(answer);
  await expect(page.getByRole("button", { name: "Question 1, answered, flagged" })).toBeVisible();
  await press(page, "Finish…");
  await press(page, "Hand in");
  await expect(page.locator("#sw-result")).toContainText("Left blank: 14.");
  for (const next of ["/progress", "/review", "/review/mistakes"]) {
    await page.goto(next);
    await expectAccessible(page);
  }
  await page.goto(address);
  await expectAccessible(page);
});

test("the slash opens search, and a hit opens at its section", async ({ page }) => {
  await page.goto(CHAPTER);
  await page.keyboard.press("/");
  await page.keyboard.type("num.standby.replicas\n");
  await expect(page.locator(".hits mark").first()).toContainText("standby");
  await expectAccessible(page);
  await page.getByLabel("Words, a method").fill("selectKey");
  await expect(page.locator(".hits")).toContainText("selectKey");
  await page.locator(".hits a[href*='#']").first().click();
  await expect(page.locator(":target")).toBeInViewport();
});

test("a first visit takes at most 35 kB in at most 4 requests, and nothing shifts", async ({
  browser,
  site,
  viewport,
}) => {
  const scout = await browser.newPage({ baseURL: site.url });
  await scout.goto("/");
  const chapters = await scout.locator(".chapters a").evaluateAll((links) => links.map((link) => link.href));
  await scout.goto("/chapters/joins");
  const quizzes = [
    await scout
      .locator(".further a")
      .first()
      .evaluate((link) => link.href),
    `${site.url}/questions/what-streams-is-lifecycle`,
  ];
  let heaviest = 0;
  for (const address of [...chapters, ...quizzes]) {
    const page = await browser.newPage({ viewport });
    await page.goto(address);
    const { bytes, requests, shift } = await page.evaluate(async () => {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 50)));
      const loads = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      const sum = (entries, name) => entries.reduce((total, entry) => total + entry[name], 0);
      return {
        bytes: sum(loads, "transferSize"),
        requests: loads.map(({ name }) => name),
        shift: sum(observer.takeRecords(), "value"),
      };
    });
    heaviest = Math.max(heaviest, bytes);
    expect
      .soft([bytes <= 35_000, requests.length <= 4, shift], `${address}: ${bytes} bytes in ${requests}`)
      .toEqual([true, true, 0]);
    await page.close();
  }
  console.log(`The heaviest first visit takes ${heaviest} bytes.`);
});
