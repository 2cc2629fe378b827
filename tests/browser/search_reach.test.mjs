// Queries that were written blind, and what the wider readings of a query load and show.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { build, newFolder, open, project, realRoot, run, serve, texts, write } from "./support.mjs";

const sites = Object.fromEntries(["team", "digests", "paper-list"].map((name) => [name, build(realRoot(name))]));
const search = (page, query, options) => page.evaluate(([query, options]) => livingwiki.search(query, options), [query, options]);

/** How many of each set's 40 have a good hit among the first three. */
const FLOORS = { "tuning-1": 38, "tuning-2": 38, "held-out": 38 };

for (const [set, floor] of Object.entries(FLOORS)) {
  test(`the queries of ${set} keep their score, and the shell agrees`, async (t) => {
    const queries = JSON.parse(fs.readFileSync(`${project}/tests/scores/queries/${set}.json`, "utf8"));
    let good = 0;
    for (const [site, address] of Object.entries(sites)) {
      const page = await open(t, `${address}index.html`);
      for (const { query, good: pattern } of queries.filter((one) => one.site === site)) {
        const { hits } = await search(page, query, { limit: 3 });
        good += hits.some((hit) => new RegExp(pattern, "iu").test([hit.url, hit.title, hit.page.date, hit.snippet].join("\n")));
        // The shell would index the digests anew for each query.
        if (site === "digests") continue;
        const inShell = JSON.parse(run(realRoot(site), "search", "--format", "json", "--limit", "3", query)).hits;
        assert.deepEqual(
          inShell.map(({ url }) => url),
          hits.map(({ url }) => url),
          query,
        );
      }
    }
    t.diagnostic(`${good} of ${queries.length}`);
    assert.ok(good >= floor, `${good} of ${queries.length}`);
  });
}

test("old text loads only when today's has no exact hit, and opens on its removal", async (t) => {
  const { past } = JSON.parse(fs.readFileSync(new URL("search/index.js", sites.team), "utf8").match(/\((.*)\)/s)[1]);
  const page = await open(t, `${sites.team}search.html?q=vLLM`);
  await page.waitForSelector("main .hit");
  assert.deepEqual(
    page.requests.filter((url) => url.includes(past) || /glossary|traditional/.test(url)),
    [],
  );
  await page.fill("main [name=q]", "让同步轮次的多个 Agent 共用缓存");
  await page.waitForSelector('main .origin:has-text("旧版本")');
  await page.click("main .hit");
  await page.waitForSelector(".hunk.removed mark.found");
  assert.equal(await page.textContent("h1"), "v3.46-evening");
});

test("the address holds how many hits are shown, and a phone has one search box", async (t) => {
  const page = await open(t, `${sites.team}search.html?q=vLLM`, { viewport: { width: 375, height: 812 } });
  await page.click('main :text("更多结果")');
  await page.waitForURL(/limit=30/);
  const shared = await open(t, page.url());
  await shared.waitForSelector("main .hit");
  assert.deepEqual(await texts(shared, "main .hit"), await texts(page, "main .hit"));
  assert.equal(await page.locator("input[type=search]:visible").count(), 1);
});

test("after a rebuild, Enter opens today's answer, at an address that no cache has", async (t) => {
  const root = write(newFolder(), { "site.toml": 'title = "w"\nnotes = ["n"]', "n/a.md": "緩存很旧" });
  const site = build(root);
  const page = await open(t, `${await serve(site)}index.html`);
  await page.fill(".search-box input", "缓存");
  const before = new URL(await page.getAttribute(".hit", "href")).searchParams.get("v");
  run(write(root, { "n/a.md": "无", "n/b.md": "緩存很新" }), "build", "--out", new URL(site).pathname);
  await page.press(".search-box input", "Enter");
  await page.waitForSelector("mark.found");
  assert.match(page.url(), /n\/b\.html/);
  assert.notEqual(new URL(page.url()).searchParams.get("v"), before);
});
