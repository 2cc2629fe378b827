// Back, Forward, reload and a shared address return to the same view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivedAt, build, isOnScreen, oneFile, open, realRoot, serve, siteOf, texts, newFolder, write } from "./support.mjs";

const briefings = build(realRoot("briefings"));
const MONDAY = "briefings/inbox/spark/2026-09-28-llm-infra-e1prep.html";
const PHONE = { viewport: { width: 375, height: 700 } };
const firstColumn = async (page) => (await texts(page, "tbody td:first-child")).map((text) => text.trim());
const rowCount = (page, count) => page.waitForSelector(`[role=status]:text-is("${count} 条")`);
const scrolledTo = (page, y) => page.waitForFunction((y) => Math.abs(scrollY - y) < 2, y);
const scrollDown = (page, y) => page.evaluate((y) => scrollTo(0, y), y).then(() => scrolledTo(page, y));

const copies = {
  "from disk": async () => briefings,
  "over HTTP": () => serve(briefings),
  "in one file": async () => `${oneFile(realRoot("briefings"))}#/`,
};

for (const [where, address] of Object.entries(copies)) {
  test(`a filter and a sort survive Back, reload and sharing, ${where}`, async (t) => {
    const page = await open(t, `${await address()}llm-infra/disputes/index.html`);
    await page.waitForSelector(".sort");
    await page.getByLabel("章节").selectOption("§1.(1) 推理引擎");
    await page.getByRole("button", { name: "编号" }).click();
    await page.waitForSelector("[aria-sort]");
    await page.waitForFunction(
      () => document.querySelector("[role=status]").textContent && document.querySelector("tbody td").textContent < "D200",
    );
    const [rows, url] = [await firstColumn(page), page.url()];
    assert.ok(rows.length < 10);
    const assertSameView = async (page) => {
      await rowCount(page, rows.length);
      assert.deepEqual(await firstColumn(page), rows);
      assert.equal(await page.getByLabel("章节").inputValue(), "§1.(1) 推理引擎");
      assert.equal(await page.getAttribute("[aria-sort]", "data-key"), "number");
    };
    await page.click("tbody a");
    await page.waitForSelector(`h1:has-text("${rows[0]}")`);
    await page.goBack();
    await assertSameView(page);
    await page.reload();
    await assertSameView(page);
    await assertSameView(await open(t, url));

    await page.click(".clear");
    await page.waitForFunction((count) => document.querySelectorAll("tbody tr").length > count, rows.length);
    assert.match(page.url(), /index\.html\?sort=number$/);
  });

  test(`Back after a contents link, and reload, return to the reader's place, ${where}`, async (t) => {
    const page = await open(t, `${await address()}${MONDAY}`);
    await arrivedAt(page, /e1prep\.html$/);
    await scrollDown(page, 3000);
    await page.click('.contents a[href$="#item-5"]');
    await page.waitForSelector("#item-5.targeted");
    assert.ok(await isOnScreen(page.locator("#item-5")));
    const further = Math.round(await page.evaluate(() => scrollY)) + 1500;
    await scrollDown(page, further);
    await page.click(".scheme");
    await page.goBack();
    await page.waitForSelector("#item-5:not(.targeted)");
    await scrolledTo(page, 3000);
    await page.goForward();
    await page.waitForSelector("#item-5.targeted");
    await scrolledTo(page, further);
    await scrollDown(page, further + 700);
    await page.reload();
    await arrivedAt(page, /e1prep\.html$/);
    await scrolledTo(page, further + 700);
  });
}

test("a contents link that is followed right after scrolling leads to its heading, in one file", async (t) => {
  const page = await open(t, `${oneFile(realRoot("briefings"))}#/${MONDAY}`);
  await arrivedAt(page, /e1prep\.html$/);
  await page.evaluate(async () => {
    // On a busy machine, the timer that a scroll sets may run between a click and its `hashchange`.
    const timer = await new Promise((hold) => {
      window.setTimeout = hold;
      scrollTo(0, 3000);
    });
    const arrived = new Promise((done) => addEventListener("hashchange", done));
    document.querySelector('.contents a[href$="#item-5"]').click();
    timer();
    await arrived;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  });
  assert.ok(await isOnScreen(page.locator("#item-5")));
});

test("Back returns to a row far down a long index", async (t) => {
  const ids = Array.from({ length: 500 }, (_, index) => `2609.${10001 + index}`);
  const page = await open(
    t,
    `${siteOf({ "site.toml": 'title = "w"\nnotes = ["a.md"]', "a.md": ids.join("\n\n") })}papers/index.html?sort=arxiv`,
  );
  await page.getByRole("button", { name: "更多结果" }).click();
  const row = page.locator("tbody a", { hasText: "2609.10390" });
  await row.click();
  await page.waitForURL(/10390\.html$/);
  await page.goBack();
  await page.waitForFunction(() => scrollY > 10_000);
  assert.ok(await isOnScreen(row));
});

for (const javaScriptEnabled of [true, false]) {
  test(`the phone's menu and contents open and close in place, ${javaScriptEnabled ? "with" : "without"} scripts`, async (t) => {
    const page = await open(t, `${briefings}${MONDAY}`, { ...PHONE, javaScriptEnabled });
    await page.evaluate(() => scrollTo(0, 4000));
    for (const [opener, drawer] of [
      [".menu", ".sidebar"],
      [".contents .opener", ".contents"],
    ]) {
      const entry = page.locator(`${drawer} li a`).first();
      assert.ok(await entry.isHidden());
      await page.click(opener);
      assert.ok(await isOnScreen(entry));
      await page.click(`${drawer} .close`);
      assert.deepEqual([await entry.isHidden(), await page.evaluate(() => scrollY)], [true, 4000]);
    }
    await page.click(".contents .opener");
    await page.click('.contents a[href="#item-2"]');
    assert.deepEqual([await isOnScreen(page.locator("#item-2")), await page.isHidden(".contents ul")], [true, true]);
  });
}

test("the keyboard reaches the contents within ten stops, at any width", async (t) => {
  for (const width of [1360, 1000, 375]) {
    const page = await open(t, `${briefings}${MONDAY}`, { viewport: { width, height: 700 } });
    const isFocused = (selector) => page.evaluate((selector) => document.activeElement.matches(selector), selector);
    for (let stops = 0; stops < 10 && !(await isFocused(".opener")); stops++) await page.keyboard.press("Tab");
    assert.ok(await isFocused(".opener"), `${width} px`);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.ok(await isFocused(".contents li a"), `${width} px`);
    await page.keyboard.press("Escape");
    assert.equal(await page.isHidden(".contents ul"), width < 1216);
  }
});

const entries = Array.from({ length: 1200 }, (_, index) => `- **D${index + 1}**：第 ${index + 1} 处的口径不明\n`).join("");
const longSection = write(newFolder(), {
  "site.toml": 'title = "wiki"\n[[doc]]\nname = "kb"\npath = "kb.md"\n',
  "kb.md": `# kb v1.0\n\n## 争议记录\n\n${entries}`,
});

for (const [where, address] of Object.entries({
  "from disk": async () => build(longSection),
  "over HTTP": () => serve(build(longSection)),
  "in one file": async () => `${oneFile(longSection)}#/`,
})) {
  test(`a bookmark finds its passage on a later page of a long section, ${where}`, async (t) => {
    const page = await open(t, `${await address()}kb/sections/${encodeURIComponent("争议记录")}.html#D900`);
    await page.waitForSelector("#D900");
    await page.waitForFunction(() => scrollY > 0);
    assert.match(page.url(), /\/3\.html#D900$/);
    assert.ok(await isOnScreen(page.locator("#D900")));
  });
}
