// What do we know of a name, and may we quote it? On the team's real briefings.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { arrivedAt, build, open, realRoot, run, siteOf, texts } from "./support.mjs";

const root = realRoot("team");
fs.appendFileSync(path.join(root, "site.toml"), `\n${run(root, "topics", "--suggest")}`);
const team = build(root);
const shownFigures = (page) => texts(page, ".figure >> visible=true");

test("a name in a briefing has a card, and leads to what is known of it", async (t) => {
  const page = await open(t, `${team}briefings/inbox/spark/2026-09-30-llm-infra-e1prep.html`);
  const name = page.locator('.prose a.topic:text-is("Mooncake") >> visible=true').first();
  await name.hover();
  await page.waitForSelector('.hover-card:has-text("命中率从 1.7% 升到 92.2%"):has-text("D218")');
  await name.click();
  await arrivedAt(page, /topics\/Mooncake\.html$/);
  await page.waitForSelector('.today:has-text("分布式存储")');
  assert.deepEqual(await texts(page, ".said time"), ["2026-09-30", "2026-09-28"]);
});

test("a word filters the figures, and equal ones show who is credited and what is disputed", async (t) => {
  const page = await open(t, `${team}topics/SGLang.html`);
  const all = await shownFigures(page);
  await page.fill(".figure-filter input", "ttft");
  const kept = await shownFigures(page);
  assert.ok(kept.length > 3 && kept.length < all.length && kept.every((text) => text.includes("TTFT")));
  const together = await texts(page, '.figures:has-text("79ms") > .figure >> visible=true');
  for (const credit of [/79ms.*103ms.*2026-09-28.*D196.*bex\.co/s, /79ms.*103ms.*2026-09-30.*D214.*Particula Tech/s]) {
    assert.ok(
      together.some((text) => credit.test(text)),
      `${credit} is not in ${together}`,
    );
  }

  await page.locator(".figure .words >> visible=true").first().click();
  await page.waitForURL((url) => !url.pathname.includes("topics/"));
  await page.goBack();
  await arrivedAt(page, /topics\/SGLang\.html$/);
  assert.deepEqual(await shownFigures(page), kept);
  await page.reload();
  assert.equal(await page.inputValue(".figure-filter input"), "ttft");
  assert.deepEqual(await shownFigures(page), kept);
});

test("a figure that an item only quotes is not credited to that item's source", async (t) => {
  const page = await open(t, `${team}topics/SGLang.html`);
  const credits = await texts(page, '.figure:has(.words:has-text("180ms")) b');
  assert.ok(credits.length > 0 && credits.every((credit) => credit.includes("VRLA")), String(credits));
});

test("an earlier period opens with the same filter", async (t) => {
  const days = Array.from({ length: 8 }, (_, day) => [`notes/2026-09-0${day + 1}.md`, `vLLM 快 ${day}%。`]);
  const site = siteOf({
    "site.toml": "title = 't'\nnotes = ['notes']\n[topics]\nvLLM = []\n",
    "notes/2026-08-01.md": `vLLM 的 TTFT 是 79ms。\n\n${"vLLM 省 5%。\n\n".repeat(40)}`,
    ...Object.fromEntries(days),
  });
  const page = await open(t, `${site}topics/vLLM.html`);
  await page.fill(".figure-filter input", "TTFT");
  assert.deepEqual(await shownFigures(page), []);
  await page.click('.earlier a:text-is("2026-08")');
  await page.waitForSelector('.figure-filter [role=status]:text("1 条")');
  assert.match((await shownFigures(page))[0], /79ms/);
});

test("the paper index finds the cards of one class that the doc lacks, and sorts by a field", async (t) => {
  const card = (kind, cited) => `# 论文\n\n**主分类**：${kind}\n\n**被引**：${cited}\n`;
  const site = siteOf({
    "site.toml": "title = 't'\nnotes = ['cards']\n[[doc]]\npath = 'kb.md'\n",
    "kb.md": "# kb\n\n## 1. 缓存\n\n见 2609.00001。",
    "cards/1-2609-00001.md": card("llm-infra", 3),
    "cards/2-2609-00002.md": card("llm-infra", "1,097"),
    "cards/3-2609-00003.md": card("llm-infra", 52),
    "cards/4-2609-00004.md": card("agent", 9),
  });
  const page = await open(t, `${site}papers/index.html`);
  await page.getByLabel("主分类").selectOption("llm-infra");
  await page.getByLabel("在文档中").selectOption("否");
  await page.click('th button:text-is("被引")');
  await page.reload();
  await page.waitForFunction(() => document.querySelectorAll("tbody tr").length === 2);
  assert.deepEqual(await texts(page, "tbody a.paper"), ["2609.00002", "2609.00003"]);
});
