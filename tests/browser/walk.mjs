// The way through the wiki that every copy of it must allow: hosted, on disk, zipped or in one file.
import assert from "node:assert/strict";
import { arrivedAt, isOnScreen } from "./support.mjs";

/** From a search to the item, its paper, §1.(3) and a dispute. */
export async function walk(page) {
  await page.waitForSelector(".results.panel", { state: "attached" });
  await page.fill(".search-box input", "容量规划");
  await page.locator(".hit", { hasText: "增量 1" }).first().click();
  await page.waitForURL(/2026-09-28-llm-infra-e1prep\.html.*#item-1$/);
  await arrivedAt(page, /e1prep\.html$/);
  await page.waitForSelector("#item-1 mark");
  assert.ok(await isOnScreen(page.locator("#item-1", { hasText: "KVSET" })));
  await page.hover("#item-1 a.paper");
  await page.waitForSelector('.hover-card:has-text("KVSET")');
  await page.click("#item-1 a.paper");
  await arrivedAt(page, /papers\/2609\.27746\.html$/);
  await page.locator("main .filing a", { hasText: "§1.(3)" }).first().click();
  await arrivedAt(page, /sections\/1-3\.html$/);
  await page.locator("main a.entry", { hasText: "D198" }).click();
  await arrivedAt(page, /disputes\/D198\.html$/);
  assert.match(await page.textContent("main .card"), /PolyKV/);
}
