// What every kind of page must be: accessible, narrow enough for a phone, and light.
/* global axe */
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axeCore from "axe-core";
import { build, open, project, realRoot, siteOf } from "./support.mjs";

const sample = build(project);
const briefings = build(realRoot("briefings"));
// The team's doc, so that the worklist is long, with topics.
const team = realRoot("team");
fs.appendFileSync(`${team}/site.toml`, "\n[topics]\nvLLM = []\nSGLang = []\nMooncake = []\n");
const topical = build(team);
const rich = siteOf({
  "site.toml": 'title = "A wiki with a rather long title"\nlanguage = "en"\nnotes = ["a.md"]',
  "a.md": [
    "# Note",
    "> [!WARNING]\n> Careful\n\n> [!tip]- Folded\n> Text",
    "- [x] done[^1]\n\n[^1]: A footnote with $O(n^2)$",
    "```python\ndef f(x=1):  # a comment\n    return 'a string that is long enough to make this block scroll sideways on a phone'\n```",
    `$$${"a + ".repeat(40)}b$$\n\nInline $${"a + ".repeat(40)}b$ and https://example.org/${"long".repeat(40)} 2609.27746`,
    `|${" Column |".repeat(12)}\n|${"-|".repeat(12)}\n|${" cell |".repeat(12)}`,
  ].join("\n\n"),
  "arxiv.json": JSON.stringify({ format: 1, papers: { 2609.27746: { title: "A title", authors: ["An Author"], abstract: "Words." } } }),
});

const inDoc = "index history pending disputes/index disputes/D198 sections/1-3 sections/6-99 versions/v3.45 versions/v3.46".split(" ");
const inSite = [
  "index",
  "404",
  "health",
  "papers/index",
  "papers/2604.24971",
  "briefings/index",
  ...inDoc.map((page) => `llm-infra/${page}`),
];
const pages = [
  ...[sample, briefings].flatMap((site) => [...inSite.map((page) => `${site}${page}.html`), `${site}search.html?q=缓存`]),
  `${sample}notes/index.html`,
  `${sample}notes/content/paper_cards/154-2511-02230.html`,
  `${sample}briefings/content/briefings/2026-09-30-llm-infra-e1prep.html`,
  `${sample}llm-infra/compare.html#v3.44..v3.47`,
  `${briefings}briefings/inbox/spark/2026-09-30-llm-infra-e1prep.html`,
  `${sample}notes/content/index.html`,
  `${sample}notes/content/notes/index.html`,
  `${topical}index.html`,
  `${topical}llm-infra/pending.html`,
  `${topical}topics/index.html`,
  `${topical}topics/vLLM.html`,
  `${rich}index.html`,
  `${rich}notes/a.html`,
  `${rich}papers/2609.27746.html`,
];

/** Gives what `examine` finds on each page, once that page has drawn all that it will. */
async function faultsOn(page, examine) {
  const faults = [];
  for (const url of pages) {
    await page.goto(url);
    if (/search\.html|compare\.html/.test(url)) await page.waitForSelector(".hit, .hunk");
    await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
    faults.push(...(await examine()).map((fault) => `${url.split("/").slice(-2).join("/")}: ${fault}`));
  }
  return faults;
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no serious fault in ${colorScheme}`, async (t) => {
    const page = await open(t, pages[0], { colorScheme });
    const examine = async () => {
      await page.evaluate(axeCore.source);
      const { violations } = await page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
      return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 120)}`);
    };
    assert.deepEqual(await faultsOn(page, examine), []);
  });
}

test("nothing scrolls sideways at 375 px", async (t) => {
  const page = await open(t, pages[0], { viewport: { width: 375, height: 700 } });
  const examine = async () => [await page.evaluate(() => document.documentElement.scrollWidth)].filter((width) => width > 375);
  assert.deepEqual(await faultsOn(page, examine), []);
});

test("on a phone, every control and every link outside running text is 24 px high", async (t) => {
  const page = await open(t, pages[0], { viewport: { width: 375, height: 700 } });
  const tooSmall = (targets) =>
    targets
      .filter(
        (target) => target.checkVisibility() && !target.closest(".prose, .origin, .callout, .task li, .advice, h1, main p:not([class])"),
      )
      .filter(
        (target) =>
          (target.closest("label") ?? target).getBoundingClientRect().height < 23.5 && target.getBoundingClientRect().height < 23.5,
      )
      .map((target) => `${target.parentElement.className} > ${target.outerHTML.slice(0, 80)}`);
  const examine = async () => (await page.locator("a[href], button, input, select, summary").evaluateAll(tooSmall)).slice(0, 3);
  assert.deepEqual(await faultsOn(page, examine), []);
});

test("every page loads within 80 KB gzipped, with its styles and scripts", (t) => {
  const gzipped = (url) => gzipSync(fs.readFileSync(url)).length;
  const sizes = [sample, briefings, topical].flatMap((site) =>
    fs
      .readdirSync(new URL(site), { recursive: true })
      .filter((name) => name.endsWith(".html"))
      .map((name) => {
        const url = new URL(name, site);
        const loaded = [...fs.readFileSync(url, "utf8").matchAll(/<(?:script|link)[^>]* (?:src|href)="([^"]+)"/g)];
        return loaded.reduce((sum, [, address]) => sum + gzipped(new URL(address, url)), gzipped(url));
      }),
  );
  t.diagnostic(`the largest of ${sizes.length} pages is ${Math.max(...sizes)} bytes`);
  assert.ok(sizes.length > 200 && Math.max(...sizes) <= 80_000);
});
