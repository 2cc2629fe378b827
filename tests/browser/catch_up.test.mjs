// Catching up on the team's site, and keeping one's place while doing so.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivedAt, build, oneFile, open, realRoot, serve, texts } from "./support.mjs";

const team = build(realRoot("team"));
const WEDNESDAY = "briefings/inbox/spark/2026-09-30-llm-infra-e1prep.html";
const PHONE = { viewport: { width: 375, height: 812 } };
const scrolledTo = (page, y) => page.waitForFunction((y) => Math.abs(scrollY - y) < 2, y);
const scrollDown = (page, y) => page.evaluate((y) => scrollTo(0, y), y).then(() => scrolledTo(page, y));

test("the digest gives each item's own finding within two screens of a phone", async (t) => {
  const page = await open(t, team + WEDNESDAY, PHONE);
  const gists = await texts(page, ".digest .gist");
  assert.equal(gists.length, 8);
  assert.ok(gists.every((gist) => !gist.startsWith("承接")));
  assert.ok(gists[4].includes("+89%") && !gists[4].includes("16,200"));
  const { y, height } = await page.locator(".digest").boundingBox();
  assert.ok(y + height <= 2 * 812, `it ends at ${y + height}`);
});

test("a filing has one label, which shows the doc's sentence and leads to it", async (t) => {
  const page = await open(t, team + WEDNESDAY);
  assert.doesNotMatch(await page.innerText(".digest"), /推断|找到/);
  const label = page.locator(".digest .landed .verdict").first();
  await label.hover();
  assert.match(await page.locator(".hover-card:visible").innerText(), /PR #36513[^]*推断 找到 9\/9/);
  await label.click();
  assert.match(await page.innerText(".targeted"), /PR #36513/);
});

test("a compare link names the editions that it shows", async (t) => {
  const page = await open(t, `${team}llm-infra/compare.html`);
  await page.waitForSelector(".hunk");
  assert.match(page.url(), /#v3\.47-morning\.\.v3\.47-evening$/);
});

test("print shows filler, and leaves room for a table's first column", async (t) => {
  const page = await open(t, team + WEDNESDAY, { viewport: { width: 700, height: 900 } });
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.notEqual(await page.$eval(".filler", (run) => getComputedStyle(run).fontSize), "0px");
  assert.ok((await page.locator(".inventory td").first().boundingBox()).width > 70);
});

const copies = {
  "from disk": async () => team,
  "over HTTP": () => serve(team),
  "in one file": async () => `${oneFile(realRoot("team"))}#/`,
};

for (const [where, address] of Object.entries(copies)) {
  test(`home shows all since a day, in the changed words, ${where}`, async (t) => {
    const page = await open(t, `${await address()}index.html`, PHONE);
    await arrivedAt(page, /index\.html$/);
    await page.click('.catch-up [value="2026-09-30"]');
    await page.waitForSelector(".since-panel .hunk");
    assert.equal(await page.locator(".since-panel .entry").count(), 8);
    assert.match(await page.innerText(".since-panel"), /了结争议 2[^]*HelixML 给每个对话/);
    assert.doesNotMatch((await texts(page, ".since-panel ins")).join(), /PolyKV/);
    await page.fill(".catch-up input", "2026-09-29");
    await page.waitForSelector('.since-panel ins:has-text("PolyKV")');
    assert.ok(await page.locator(".since-panel del").first().isVisible());
    await page.goBack();
    await page.waitForSelector('.since-panel ins:has-text("PolyKV")', { state: "detached" });
    await page.goForward();
    await page.waitForSelector('.since-panel ins:has-text("PolyKV")');
    await scrollDown(page, 1500);
    await page.reload();
    await page.waitForSelector('.since-panel ins:has-text("PolyKV")');
    await scrolledTo(page, 1500);
    assert.equal(await page.inputValue(".catch-up input"), "2026-09-29");
  });

  test(`a step clears the toolbar, and the address holds it, ${where}`, async (t) => {
    const page = await open(t, `${await address()}llm-infra/compare.html#v3.45-morning..v3.47`, PHONE);
    await page.waitForSelector(".hunk");
    await page.check(".side-by-side");
    for (let step = 0; step < 4; step++) await page.click("[data-step='1']");
    for (const view of [page, await open(t, page.url(), PHONE)]) {
      await view.waitForSelector(".split .current");
      assert.match(await view.innerText(".position"), /^第 4 处/);
      const [tools, current] = await Promise.all([".tools", ".current"].map((one) => view.locator(one).boundingBox()));
      assert.ok(current.y >= tools.y + tools.height && current.y < 300, JSON.stringify([tools, current]));
    }
  });

  test(`Back and reload keep folds open, and the place on pages that scripts draw, ${where}`, async (t) => {
    const site = await address();
    const page = await open(t, site + WEDNESDAY, PHONE);
    await arrivedAt(page, /e1prep\.html$/);
    await page.click(".digest summary");
    await page.click(".digest details a");
    await arrivedAt(page, /D21\d\.html$/);
    await page.goBack();
    await page.waitForSelector(".digest details[open]");
    await page.reload();
    await page.waitForSelector(".digest details[open]");

    for (const path of ["llm-infra/compare.html#v3.45-morning..v3.47", "search.html?q=vLLM"]) {
      const page = await open(t, site + path, PHONE);
      await page.waitForSelector(".hunk, .hit");
      await scrollDown(page, 500);
      await page.reload();
      await scrolledTo(page, 500);
      await page.$eval(".brand", (link) => link.click());
      await arrivedAt(page, /index\.html$/);
      await page.goBack();
      await page.waitForSelector(".hunk, .hit");
      await scrolledTo(page, 500);
    }
  });
}
