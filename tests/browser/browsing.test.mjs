// The digest, filler, folders and the dashboard, as a reader meets them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { arrivedAt, build, isOnScreen, newFolder, open, project, realRoot, run, siteOf, texts, write } from "./support.mjs";

const briefings = build(realRoot("briefings"));
const briefing = (day) => `${briefings}briefings/inbox/spark/2026-09-${day}-llm-infra-e1prep.html`;
const FILLER = /预备级预备|承接稳态精修预备级锚定/;

test("a real briefing's digest starts at the top, and has all its items within two screens", async (t) => {
  for (const [day, items] of [
    [28, 11],
    [30, 8],
  ]) {
    const page = await open(t, briefing(day));
    const { y, height } = await page.locator(".digest ol").boundingBox();
    assert.ok(y < 250 && y + height < 1800, `${y} + ${height}`);
    assert.equal((await texts(page, ".digest .gist")).length, items);
    await page.locator(".digest ol .entry").last().click();
    assert.ok(await isOnScreen(page.locator(`#item-${items}`)));
  }
});

test("filler folds, one switch shows it everywhere, and lists leave it out", async (t) => {
  const page = await open(t, briefing(30));
  const run = page.locator(".card .filler").first();
  const width = () => run.evaluate((run) => [...run.getClientRects()].reduce((sum, { width }) => sum + width, 0));
  assert.ok((await width()) < 40);
  assert.doesNotMatch((await texts(page, ".contents, .digest")).join(), FILLER);
  await page.check(".filler-switch input");
  assert.ok((await width()) > 150);
  await page.click(".facts [rel=prev]");
  await page.waitForURL(/09-28/);
  assert.deepEqual([await page.isChecked(".filler-switch input"), (await width()) > 70], [true, true]);
  await page.goto(`${briefings}papers/2609.34645.html`);
  assert.doesNotMatch((await texts(page, ".quote, .origin, .entry")).join(), FILLER);
});

test("a folder answers what jay sent this week", async (t) => {
  const notes = ["21", "28", "30"].map((day) => [`inbox/jay/2026-09-${day}-a.md`, `# ${day} 日`]);
  const site = siteOf({
    "site.toml": 'title = "w"\nnotes = ["inbox"]',
    ...Object.fromEntries(notes),
    "inbox/jay/无日期.md": "",
    "inbox/tom/2026-09-29.md": "",
    "inbox/README.md": "# 从这里读起",
  });
  const page = await open(t, `${site}index.html`);
  assert.equal(await page.textContent("h1"), "从这里读起");
  await page.click('.sidebar a:text("jay")');
  await arrivedAt(page, /jay\/index\.html$/);
  await page.getByLabel("起始日期").fill("2026-09-28");
  await page.waitForSelector('[role=status]:text-is("2 条")');
  assert.deepEqual(await texts(page, "tbody a"), ["30 日", "28 日"]);
  assert.match(page.url(), /notes\/inbox\/jay\/index\.html\?from=2026-09-28$/);
});

test("with four docs the dashboard is wide and short, and no table is cut off", async (t) => {
  const names = ["a", "b", "c", "d"];
  const root = write(newFolder(), {
    "site.toml": `title = "w"\n${names.map((name) => `[[doc]]\nname = "${name}"\npath = "${name}/doc.md"\nsnapshots = "${name}/old"\nbriefings = ["${name}/inbox"]`).join("\n")}`,
  });
  for (const name of names) {
    fs.cpSync(path.join(realRoot("briefings"), "inbox/spark"), path.join(root, name, "inbox"), { recursive: true });
    const doc = (label, text) =>
      `---\nversion: ${label}\ndate: 2026-09-29\n---\n${Array.from({ length: 15 }, (_, n) => `## ${n + 1}. ${"Kernel/AI自动化/Harness_".repeat(4)}\n\n${text}`).join("\n\n")}`;
    write(root, { [`${name}/old/1.md`]: doc("v3.45", "甲"), [`${name}/doc.md`]: doc("v3.47 afternoon", "乙") });
  }
  const page = await open(t, `${build(root)}index.html`);
  const { width, height } = await page.locator(".dashboard").boundingBox();
  assert.ok(width >= 950 && height < 1800, `${width} × ${height}`);
  assert.deepEqual(await texts(page, ".headlines h2"), ["最新变更", "待吸收", "未决的争议"]);
  await page.locator(".sections summary").first().click();
  assert.ok(
    await page
      .locator(".sections .scroll")
      .first()
      .evaluate((box) => box.scrollWidth <= box.clientWidth),
  );
});

test("a partial export says so, and shows no first date or count that it cannot know", async (t) => {
  const file = path.join(newFolder(), "part.html");
  run(project, "export", "--out", file, "--since", "2026-09-29");
  const page = await open(t, `${pathToFileURL(file)}#/llm-infra/sections/1-1.html`);
  assert.match(await page.textContent(".notice"), /部分导出.*2026-09-29/);
  await page.waitForSelector(".results.panel", { state: "attached" });
  assert.ok((await page.locator(".count").count()) > 0);
  assert.equal(await page.locator(".count >> visible=true").count(), 0);
});
