// The editor's worklist and the register of disputes, on the team's site.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, isOnScreen, open, realRoot, serve, stopTimers, texts } from "./support.mjs";

const team = build(realRoot("team"));
const numbers = async (page) => (await texts(page, "tbody td:first-child")).map((text) => text.trim());
const waitForRows = (page, count) => page.waitForSelector(`[role=status]:text-is("${count} 条")`);

test("a wording is copied just as it is to be pasted", async (t) => {
  const page = await open(t, `${await serve(team)}llm-infra/pending.html`, { permissions: ["clipboard-read", "clipboard-write"] });
  await stopTimers(page);
  await page.locator(".task", { hasText: "llama.cpp v0.5.0 新稳定版发布" }).getByRole("button", { name: "复制" }).first().click();
  await page.waitForSelector('.copy:text("已复制")');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^llama\.cpp v0\.5\.0 ✅ .* 本地\/边缘推理推荐迁移$/);
});

test("the evidence leads to the passage that holds it", async (t) => {
  const page = await open(t, `${team}llm-infra/pending.html`);
  await page.locator(".task", { hasText: "7.6% → 1.1%" }).locator("a.score").first().click();
  await page.waitForURL(/sections\/1-1\.html#/);
  assert.match(await page.textContent("main :target"), /从 7\.6% 降到 1\.1%/);
  assert.ok(await isOnScreen(page.locator("main :target")));
});

test("the register filters by status, and sorts severity by rank", async (t) => {
  const page = await open(t, `${team}llm-infra/disputes/index.html`);
  await page.getByLabel("状态").selectOption("已闭合");
  await waitForRows(page, 1);
  await page.reload();
  await waitForRows(page, 1);
  assert.deepEqual(await numbers(page), ["D197"]);
  await page.getByLabel("状态").selectOption("未决");
  await page.getByRole("button", { name: "风险等级" }).click();
  await page.waitForFunction(() => document.querySelector("tbody .severity")?.textContent === "低");
  assert.deepEqual((await numbers(page)).slice(-2), ["D196", "D195"]);
});

test("a link to a range of disputes shows just those", async (t) => {
  const page = await open(t, `${team}briefings/inbox/spark/2026-09-30-llm-infra-e1prep.html`);
  await page
    .locator("main a", { hasText: /^D212-D218$/ })
    .first()
    .click();
  await waitForRows(page, 7);
  assert.deepEqual(await numbers(page), ["D218", "D217", "D216", "D215", "D214", "D213", "D212"]);
});
