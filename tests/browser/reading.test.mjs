// The questions that a reader brings, on the sample and on the real briefings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, open, project, realRoot, serve, siteOf, stopTimers, texts } from "./support.mjs";

const sample = build(project);
const briefings = build(realRoot("briefings"));
const monday = `${briefings}briefings/inbox/spark/2026-09-28-llm-infra-e1prep.html`;
const card = (page, text) => page.waitForSelector(`.hover-card:has-text("${text}")`);
const firstColumn = async (page) => (await texts(page, "tbody td:first-child")).map((text) => text.trim());

test("every kind of reference has a hover card, loaded on demand from disk", async (t) => {
  const page = await open(t, monday);
  assert.deepEqual(
    page.requests.filter((url) => url.includes("/cards/")),
    [],
  );
  for (const [link, says] of [
    ['a.paper:text-is("2604.24971")', "D198"],
    ['a.dispute:text-is("D198")', "单一模型"],
    ['.prose a.section:text-is("§1.(3)")', "KV Cache"],
    ['.prose a.version:text-is("v3.44")', "没有它的正文"],
  ]) {
    await page.locator(`${link} >> visible=true`).first().hover();
    await card(page, says);
  }
  await page.mouse.move(0, 0);
  await page.waitForSelector(".hover-card", { state: "hidden" });
});

test("a card opens on focus and closes on Escape", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-3.html`);
  await page.locator("main a", { hasText: "永久链接" }).focus();
  await page.keyboard.press("Tab");
  await card(page, "Mooncake");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden(".hover-card"));
});

test("on a phone the first tap shows the card and the second follows the link", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-3.html`, { hasTouch: true, viewport: { width: 375, height: 700 } });
  await page.tap(".prose a.dispute");
  const { x, width } = await (await card(page, "PolyKV")).boundingBox();
  assert.ok(x >= 0 && x + width <= 375);
  await page.tap(".prose a.dispute");
  await page.waitForURL(/D198\.html$/);
  await page.tap(".menu");
  await page.locator(".sidebar a", { hasText: "§1.(4)" }).tap();
  await page.waitForURL(/1-4\.html$/);
});

test("the home page tells what is new", async (t) => {
  const page = await open(t, `${sample}index.html`);
  assert.match(await page.textContent("main"), /v3\.47[^]*§1\.\(4\) 量化[^]*新增论文 4[^]*D215[^]*arXiv 2609\.34645 Nereus/);
  const chart = page.locator("tr", { hasText: "§1.(3)" }).locator(".activity");
  assert.match(await chart.getAttribute("aria-label"), /: 0, 5, 1, 2$/);
  await page.goto(`${briefings}index.html`);
  assert.match((await texts(page, ".items .entry"))[0], /vLLM 官方博客三篇/);
});

test("a paper leads to its card, and a note to what cites it", async (t) => {
  const page = await open(t, `${sample}papers/2511.02230.html`);
  await page.locator("h2 a.aside").click();
  await page.waitForURL(/154-2511-02230\.html$/);
  await page.locator(".quote", { hasText: "paper_card 154" }).first().click();
  assert.match(await page.textContent("main :target"), /paper_card 154/);
});

test("the register filters by section and severity", async (t) => {
  const page = await open(t, `${briefings}llm-infra/disputes/index.html`);
  await page.getByLabel("章节").selectOption("§1.(1) 推理引擎");
  await page.waitForSelector('[role=status]:text("7 条")');
  await page.getByLabel("风险等级").selectOption("中");
  await page.waitForSelector('[role=status]:text("2 条")');
  assert.deepEqual(await firstColumn(page), ["D212", "D196"]);
});

test("an index of 5,000 papers stays light, and sorts and filters them all", async (t) => {
  const ids = Array.from({ length: 5000 }, (_, index) => `Name${index} 2609.${10001 + index}`);
  const site = siteOf({ "site.toml": 'title = "w"\nnotes = ["a.md"]', "a.md": [...ids, ids[7], ids[7]].join("\n\n") });
  const page = await open(t, `${site}papers/index.html`);
  assert.equal((await firstColumn(page)).length, 200);
  assert.deepEqual(
    page.requests.filter((url) => url.endsWith("rows.js")),
    [],
  );
  await page.getByRole("button", { name: "引用" }).click();
  await page.waitForSelector('[role=status]:text("5000 条")');
  assert.deepEqual([(await firstColumn(page))[0], (await firstColumn(page)).length], ["2609.10008", 200]);
  await page.getByLabel("筛选").fill("name1234");
  await page.waitForSelector('[role=status]:text-is("1 条")');
  assert.deepEqual(await firstColumn(page), ["2609.11235"]);
});

test("code and BibTeX copy to the clipboard", async (t) => {
  const papers = { 2609.27746: { title: "KVSET", published: "2026-09-01" } };
  const site = siteOf({
    "site.toml": 'title = "w"\nnotes = ["a.md"]',
    "a.md": "2609.27746\n\n```sh\necho '<a>'\n```",
    "arxiv.json": JSON.stringify({ format: 1, papers }),
  });
  const url = await serve(site);
  const page = await open(t, `${url}notes/a.html`, { permissions: ["clipboard-read", "clipboard-write"] });
  const copy = async () => {
    await stopTimers(page);
    await page.click(".copy");
    await page.waitForSelector('.copy:text("已复制")');
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copy(), "echo '<a>'");
  await page.goto(`${url}papers/2609.27746.html`);
  await page.getByText("BibTeX").click();
  assert.match(await copy(), /^@misc\{arxiv:2609\.27746,[^]*year = \{2026\}/);
});

test("the colour scheme is kept from page to page, and print drops the frame", async (t) => {
  const page = await open(t, `${sample}index.html`);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.click(".scheme");
  await page.goto(`${sample}papers/index.html`);
  assert.equal(await background(), "rgb(21, 24, 29)");
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await background(), await page.isHidden(".sidebar")], ["rgb(255, 255, 255)", true]);
});
