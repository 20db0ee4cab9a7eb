import { enter, expect, expectAccessible, follow, press, test } from "./site.js";

const ATTACK = `<script>document.title = "attacked"</script><img src=x onerror='document.title = "attacked"'>`;
const chapter = (marks) => `---
lang: ko
part: 스터디
---
# 키와 파티션

**키(key)**를 바꾸면 리파티션이 필요하다. ${ATTACK} [링크](javascript:document.title="attacked")

![그림](picture.svg)

## Q: 리파티션 토픽은 몇 개인가?

\`\`\`java
// ${ATTACK}
builder.stream("votes").selectKey((k, v) -> v).groupByKey().count();
\`\`\`

Ask: repartition-topics

## Q: 키를 바꾸는 연산자는?

- [${marks[0]}] \`selectKey\`
- [${marks[1]}] \`mapValues\`
`;

test("a new instructor publishes, sees the class, corrects a key and regrades", async ({ page, browser, site }) => {
  await page.goto(site.claimLink);
  await enter(page, "선생님");
  await expectAccessible(page);
  await follow(page, "Pages");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>window.attacked = true</script></svg>`;
  await page
    .getByLabel("Markdown and images")
    .setInputFiles({ name: "picture.svg", mimeType: "image/svg+xml", buffer: Buffer.from(picture) });
  await press(page, "Upload");
  await expectAccessible(page);
  await follow(page, "New chapter");

  const [editor, preview] = [page.getByLabel("Markdown"), page.locator("#sw-preview")];
  await editor.fill(chapter("  "));
  await preview.getByText("Error in line 22").click();
  expect(await editor.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toBe(
    "- [ ] `selectKey`",
  );
  await expectAccessible(page);
  await editor.fill(chapter(" x"));
  await expect(preview.locator(".error")).toHaveCount(0);
  await expect(preview.locator("#sw-q1 .part")).toHaveText("1");
  await press(page, "Publish");
  await expect(page.locator("#sw-state")).toContainText("Learners see it");

  await follow(page, "Classes");
  await page.getByLabel("Name of the class").fill("토요 스터디");
  await press(page, "Make the class");
  await page.getByLabel("Questions").selectOption({ label: "키와 파티션 (2)" });
  await page.getByLabel("Due").fill("2099-01-01T18:00");
  await press(page, "Assign");
  const [classAddress, joinLink] = [page.url(), await page.getByLabel("Join link").inputValue()];
  for (const [name, count] of [
    ["김하나", "1"],
    [ATTACK.slice(44), "2"],
  ]) {
    const learner = await (await browser.newContext({ viewport: page.viewportSize() })).newPage();
    await learner.goto(joinLink);
    await expect(learner.locator("main")).toContainText("The instructor sees your name");
    await follow(learner, "Sign up");
    await enter(learner, name);
    await press(learner, "Join the class");
    await expectAccessible(learner);
    await press(learner, "Start");
    await learner.getByLabel("Your answer").fill(count);
    await press(learner.locator("#sw-q1"), "Check");
    await learner.getByLabel("selectKey").check();
    await press(learner.locator("#sw-q2"), "Check");
    await expect(learner.locator("#sw-outcome")).toContainText("Your score");
    await follow(learner, "키와 파티션");
    await expect(learner.locator("article strong").first()).toHaveText("키(key)");
    await expect(learner.locator("a[href^=javascript]")).toHaveCount(0);
    await expect(learner).toHaveTitle("키와 파티션 · Streamwise");
    await learner.goto(await learner.getByAltText("그림").evaluate((image) => image.src));
    expect(await learner.evaluate(() => window.attacked)).toBeUndefined();
  }

  await page.reload();
  const cells = page.locator(".heat-map td:not(:empty)");
  await expect(cells).toHaveText(["0/2", "1/2"]);
  await expect(page).toHaveTitle("토요 스터디 · Streamwise");
  await expectAccessible(page);
  await follow(page, "키를 바꾸는 연산자는?");
  const question = page.url();
  await expectAccessible(page);
  await follow(page, "Edit 키와 파티션");
  await editor.fill(chapter("x "));
  await press(page, "Publish");
  await follow(page, "history");
  await expect(page.locator("ins").first()).toHaveText("+ - [x] `selectKey`");
  await expectAccessible(page);
  await page.goto(question);
  await follow(page, "see what regrading would change");
  await expect(page.locator("#sw-changes")).toContainText("would change 2 marks from wrong to right");
  await expectAccessible(page);
  await press(page, "Regrade");
  await page.goto(classAddress);
  await expect(cells).toHaveText(["1/2", "2/2"]);

  for (const name of ["김하나", "키와 파티션", "Import and export", "People"]) {
    await follow(page, name);
    await expectAccessible(page);
  }
});
