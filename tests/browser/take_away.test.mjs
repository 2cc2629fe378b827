// Previews of pull requests, and the offline copies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { arrivedAt, exported, isOnScreen, newFolder, oneFile, open, project, realRoot, run, serve, texts, write } from "./support.mjs";
import { walk } from "./walk.mjs";

test("a pull request's preview reads right under a sub-path", async (t) => {
  const root = newFolder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], { cwd: root, stdio: "pipe" });
  const commit = (edit) => {
    const doc = path.join(root, "content/llm-infra.md");
    fs.writeFileSync(doc, edit(fs.readFileSync(doc, "utf8")));
    git("add", ".");
    git("commit", "-m", "edit");
  };
  run(root, "init");
  git("init", "--initial-branch=main");
  commit((text) => text);
  git("branch", "topic");
  commit((text) => text.replace("92.2%", "99.9%"));
  git("switch", "topic");
  commit((text) =>
    text.replace("版本：v3.47", "版本：v3.48").replace("### (8) 训练\n", "$&\nNereus（arXiv:2609.34645）会调整并行方案。\n"),
  );
  const out = newFolder();
  run(root, "preview", "--base", "main", "--out", out);

  const page = await open(t, `${await serve(`${pathToFileURL(out)}/`)}preview.html`);
  assert.match(await page.textContent("main"), /v3\.47 → v3\.48/);
  assert.deepEqual(await texts(page, ".changed h2 a"), ["文首", "§1.(8) 训练"]);
  assert.match(await page.textContent(".items"), /Nereus[^]*已收录于 v3\.48/);
  await page.locator(".changed h2 a").last().click();
  await page.waitForSelector('.banner ins:has-text("Nereus")');
  await page.uncheck(".banner input");
  assert.ok(await page.isHidden(".banner ins"));
  await page.click(".banner > p a");
  await page.waitForURL(/\/wiki\/pr-7\/preview\.html$/);
});

test("the zip, unpacked elsewhere, passes the walk", async (t) => {
  const zip = exported(realRoot("briefings"), "wiki.zip");
  execFileSync("unzip", ["-q", zip], { cwd: path.dirname(zip) });
  await walk(await open(t, new URL("index.html", pathToFileURL(zip)).href));
});

test("the one file is small, passes the walk, and has back, forward and deep links", async (t) => {
  const url = oneFile(realRoot("briefings"));
  const { size } = fs.statSync(new URL(url));
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 3_000_000);
  const page = await open(t, url);
  await walk(page);
  await page.goBack();
  await page.waitForSelector('h1:has-text("§1.(3)")');
  await page.goForward();
  await page.waitForSelector('h1:has-text("D198")');

  await page.locator(".card a", { hasText: "简报" }).click();
  await page.waitForSelector("#D198.targeted");
  const again = await open(t, page.url());
  await again.waitForSelector("#D198.targeted");
  assert.ok(await isOnScreen(again.locator("#D198")));
  assert.deepEqual(
    again.requests.filter((request) => request.startsWith("file:") && !request.startsWith(url)),
    [],
  );
});

test("the one file has diffs, compare, redirects, indexes and the search page", async (t) => {
  const url = oneFile(project);
  const page = await open(t, `${url}#/llm-infra/versions/v3.47.html`);
  await page.waitForSelector('ins:text("2026-03-21")');
  await page.locator("main a", { hasText: "版本对比" }).click();
  await page.waitForSelector(".changes[aria-busy=false]");
  await page.selectOption("[name=old]", "v3.44");
  await page.waitForSelector(".moved_in");
  assert.match(page.url(), /compare\.html#v3\.44\.\.v3\.47$/);
  await page.locator(".sidebar a", { hasText: "§1.(3)" }).click();
  await page.locator("main a", { hasText: "永久链接" }).click();
  await page.waitForURL(/sections\/1-3\.html$/);
  await arrivedAt(page, /sections\/1-3\.html$/);
  await page.goto(`${url}#/search.html?q=KVSET`);
  await page.waitForSelector("main .hit");
  await page.fill("main input[name=q]", "PolyKV");
  await page.waitForURL(/#\/search\.html\?q=PolyKV$/);
  await page.goto(`${url}#/papers/index.html`);
  await page.waitForSelector(".sort");
  await page.getByLabel("筛选").fill("PolyKV");
  await page.waitForSelector('[role=status]:text-is("1 条")');
});

test("the one file holds its images, and text stays text in it", async (t) => {
  const pixel = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  const hostile = "</script></title><script>alert(1)</script>";
  const root = write(newFolder(), {
    "site.toml": `title = "${hostile}"\nnotes = ["a.md"]`,
    "a.md": `![点](点.gif)\n\n${hostile}`,
    "点.gif": pixel,
  });
  const page = await open(t, `${oneFile(root)}#/notes/a.html`);
  await page.waitForFunction(() => document.querySelector("main img")?.naturalWidth === 1);
  assert.ok((await page.textContent("main")).includes(hostile));
});
