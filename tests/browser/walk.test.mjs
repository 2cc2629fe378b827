// A reader's way through the wiki.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, isOnScreen, open, project, realRoot, serve, texts } from "./support.mjs";
import { walk } from "./walk.mjs";

const sample = build(project);
const briefings = build(realRoot("briefings"));

test("the real briefings, from disk", async (t) => walk(await open(t, `${briefings}index.html`)));

test("the real briefings, under a sub-path", async (t) => walk(await open(t, `${await serve(briefings)}index.html`)));

test("the sample, from disk, on to a version's changes", async (t) => {
  const page = await open(t, `${sample}index.html`);
  await walk(page);
  await page.locator(".sidebar a", { hasText: "§1.(1)" }).click();
  await page.locator(".timeline a", { hasText: "v3.47" }).click();
  await page.waitForURL(/versions\/v3\.47\.html#/);
  assert.deepEqual(await texts(page, ":target del"), ["2025-12"]);
  assert.deepEqual(await texts(page, ":target ins"), ["2026-03-21"]);
});

test("a backlink into a folded inventory opens it", async (t) => {
  const page = await open(t, `${briefings}papers/2606.30406.html`);
  await page.click("main summary");
  await page.locator(".quote").first().click();
  await page.waitForLoadState();
  assert.ok(await isOnScreen(page.locator(".inventory :target", { hasText: "2606.30406" })));
});

test("reading and links work without scripts", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-3.html`, { javaScriptEnabled: false });
  await page.locator("main a", { hasText: "永久链接" }).click();
  await page.locator(".prose a.dispute").first().click();
  await page.waitForURL(/disputes\/D\d+\.html$/);
});
