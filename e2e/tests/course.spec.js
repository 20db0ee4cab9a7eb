import { expect, expectAccessible, expectFits, test } from "./site.js";

const addresses = (links) => links.evaluateAll((all) => all.map((link) => link.href));

test("every chapter and pitfall fits the screen", async ({ page }) => {
  await page.goto("/pitfalls");
  for (const address of await addresses(page.locator(".chapters a, .tiles a"))) {
    await page.goto(address);
    await expectFits(page);
    const narrowTables = await page
      .locator(".scroll:has(table:not(.wide))")
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    expect(Math.max(0, ...narrowTables), `a table of up to three columns scrolls in ${address}`).toBe(0);
  }
});

test("each kind of page is accessible", async ({ page }) => {
  const pages = [
    "/chapters/streams-and-tables",
    "/chapters/joins",
    "/chapters/cheat-sheet",
    "/pitfalls",
    "/pitfalls/map-vs-mapvalues",
    "/drills",
    "/progress",
    "/nowhere",
  ];
  for (const address of pages) {
    await page.goto(address);
    await expectAccessible(page);
  }
});

test("a link to a section opens at the section", async ({ page }) => {
  await page.goto("/chapters/windows#session-windows");
  await expect(page.getByRole("heading", { name: "Session windows" })).toBeInViewport();
});

test("the cheat sheet prints on two pages", async ({ page }) => {
  await page.goto("/chapters/cheat-sheet");
  const pdf = await page.pdf({ format: "A4", margin: { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" } });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(2);
});
