// Search as people use it: questions, near matches, ranking, filters and the reader's place.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { build, isOnScreen, open, realRoot, run, siteOf, texts } from "./support.mjs";

const briefings = build(realRoot("briefings"));
const search = (page, query, options) => page.evaluate(([query, options]) => livingwiki.search(query, options), [query, options]);
const namesOf = ({ hits }) => [...new Set(hits.map(({ url }) => url.match(/([^/]+)\.html/)[1]))];

/** A site of notes, each named by its key. */
const notes = (bodies, more = "") =>
  siteOf({
    "site.toml": `title = "w"\nnotes = ["n"]\n${more}`,
    ...Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`n/${name}.md`, body])),
  });

test("each shared question has a matching hit among the first three", async (t) => {
  const page = await open(t, `${briefings}index.html`);
  const questions = JSON.parse(fs.readFileSync(`${process.env.LIVINGWIKI_SHARED}/data/briefings/questions.json`, "utf8"));
  for (const [question, pattern] of Object.entries(questions)) {
    const { hits } = await search(page, question, { limit: 3 });
    assert.ok(
      hits.some(({ snippet }) => new RegExp(pattern).test(snippet)),
      question,
    );
  }
  for (const question of Object.keys(questions)) {
    const inShell = JSON.parse(run(realRoot("briefings"), "search", "--format", "json", question));
    for (const hit of inShell.hits) ["source", "line"].forEach((key) => delete hit[key]);
    assert.deepEqual(inShell, await search(page, question), question);
  }
  assert.match((await search(page, "what is the cold start fix from helixml")).hits[0].snippet, /HelixML/);
});

test("the page says which words it searched for, and advises where nothing is found", async (t) => {
  const page = await open(t, `${briefings}search.html?q=${encodeURIComponent("TGI是什么时候退场的")}`);
  assert.match(await page.textContent("main .remarks p"), /搜索的词：tgi · 退场$/);
  for (const query of [
    "红烧肉怎么做",
    "今天天气怎么样",
    "如何学习钢琴",
    "世界杯冠军是谁",
    "how to bake a chocolate cake",
    "Zzyzx 的吞吐是多少",
  ]) {
    assert.equal((await search(page, query)).total, 0, query);
  }
  await page.fill("main [name=q]", "红烧肉怎么做");
  await page.waitForSelector("main .remarks :text('试试更少的词')");
});

test("accents are exact; separators and a wrong character are near", async (t) => {
  const site = notes({
    a: "Gödel 定理",
    b: "llama.cpp 与 GLM-5.3",
    c: "达到 16,200 tok/s，快 4.5×",
    d: "在线容量规划",
    e: "共 12500 条，用 kvcache",
    f: "agent 需要 memory",
    g: "H100 的 memory",
  });
  const page = await open(t, `${site}index.html`);
  for (const [query, marked, exact = false] of [
    ["godel", "Gödel", true],
    ["llamacpp", "llama.cpp"],
    ["llama-cpp", "llama.cpp"],
    ["GLM5.3", "GLM-5.3"],
    ["16200", "16,200"],
    ["12,500", "12500"],
    ["4.5x", "4.5×"],
    ["kv-cache", "kvcache"],
    ["memoryagent", "agent"],
    ["memoryH100", "H100"],
    ["融量规划", "容量规划"],
    ["容亮规划", "容量规划"],
    ["容量归划", "容量规划"],
    ["容量规化", "容量规划"],
  ]) {
    const { hits } = await search(page, query);
    assert.deepEqual(
      hits.map((hit) => [hit.snippet.slice(...hit.marks[0]), hit.exact]),
      [[marked, exact]],
      query,
    );
  }
});

test("a topic's name leads to its page, and its spellings find each other", async (t) => {
  const chinese = Object.fromEntries(Array.from({ length: 12 }, (_, number) => [`zh-${number}`, "# 前缀缓存\n\n正文"]));
  const site = notes({ ...chinese, en: "Enable prefix caching to cut TTFT" }, '[topics]\n"前缀缓存" = ["prefix caching"]');
  const page = await open(t, `${site}search.html?q=前缀缓存`);
  assert.match(await page.textContent("main .origin"), /^主题/);
  assert.match(await page.textContent("main .remarks p"), /prefix caching/);
  for (const [query, other] of [
    ["前缀缓存", "en"],
    ["prefix caching", "zh-0"],
  ]) {
    const { hits } = await search(page, query, { limit: 99 });
    assert.match(hits[0].url, /^topics\//);
    assert.equal(hits.find(({ url }) => url.includes(`/${other}.html`)).exact, false);
  }
  assert.equal(namesOf(await search(page, "前缀缓存的TTFT是多少"))[0], "en");
});

test("rare words that stand together rank first, and the hit opens on their passage", async (t) => {
  const padding = "无关的文字。\n\n".repeat(40);
  const common = Object.fromEntries([1, 2, 3].map((number) => [`common-${number}`, "延迟很重要"]));
  const site = notes({
    ...common,
    apart: `沙箱\n\n${padding}冷启动\n\n${padding}延迟`,
    together: `延迟\n\n${padding}冷启动让沙箱的延迟翻倍`,
  });
  const page = await open(t, `${site}index.html`);
  for (const query of ["为什么沙箱冷启动延迟这么高？", "延迟冷启动沙箱", "延迟 冷启动 沙箱"]) {
    const result = await search(page, query);
    assert.deepEqual([namesOf(result), result.hits[0].snippet], [["together", "apart"], "冷启动让沙箱的延迟翻倍"], query);
  }
});

test("a page with the small words of a question strewn over it does not outrank the answer", async (t) => {
  const strewn = ["what do we", "know about", "Mooncake and", "延迟"].join(`\n\n${"填充的文字。\n\n".repeat(200)}`);
  const page = await open(t, `${notes({ answer: "Mooncake 的延迟很低", strewn })}index.html`);
  assert.equal(namesOf(await search(page, "what do we know about Mooncake and 延迟"))[0], "answer");
  assert.deepEqual(namesOf(await search(page, "know Mooncake")).slice(0, 1), ["strewn"]);
});

test("a whole word beats a part, a subject beats a passing mention, and dates can sort", async (t) => {
  const site = notes({
    "2026-01-01-heading": "# 甲\n\n前言\n\n## 关于 RAG\n\n正文",
    "2026-01-02-often": "# 乙\n\nRAG 检索，RAG 重排，RAG 评测",
    "2026-01-03-once": "# 丙\n\nLeveraging\n\n顺带提到 RAG",
    "2026-01-04-part": "# Leveraging Coverage",
  });
  const page = await open(t, `${site}search.html?q=RAG&sort=newest`);
  const days = async (options) =>
    namesOf(await search(page, "RAG", options))
      .map((name) => name[9])
      .join("");
  assert.deepEqual([await days(), await days({ sort: "oldest" })], ["1234", "1234"]);
  await page.waitForSelector("main .hit");
  assert.deepEqual(
    await texts(page, "main .origin time"),
    [4, 3, 2, 1].map((day) => `2026-01-0${day}`),
  );
  assert.equal((await texts(page, "main .hit .snippet"))[1], "顺带提到 RAG");
});

test("the inside of a common word is found, with a summary or without", async (t) => {
  const site = notes({
    a: "ollama 很常见。".repeat(150),
    b: "only llama",
    c: "ollama.cpp",
    d: "testing xy。".repeat(16_000),
    e: "internationalization",
  });
  const page = await open(t, `${site}index.html`);
  for (const [query, names] of Object.entries({
    llama: "bac",
    "lama.c": "c",
    lama很: "a",
    esti: "d",
    '"ing xy"': "d",
    x: "d",
    ternationalizatio: "e",
  })) {
    const { hits } = await search(page, query, { perPage: 1 });
    assert.equal(
      namesOf({ hits: hits.filter(({ exact }) => exact) })
        .sort()
        .join(""),
      [...names].sort().join(""),
      query,
    );
  }
});

test("filler stays out of snippets, unless it is what was asked for", async (t) => {
  const page = await open(t, `${notes({ a: "😀缓存预备级预备预备级预备命中" })}index.html`);
  assert.equal((await search(page, "命中")).hits[0].snippet, "😀缓存…命中");
  const [{ snippet, exact }] = (await search(page, "预备命中")).hits;
  assert.deepEqual([snippet, exact], ["😀缓存预备级预备预备级预备命中", true]);
});

const filtered = siteOf({
  "site.toml": 'title = "w"\nnotes = ["n"]\n[[doc]]\nname = "d"\npath = "d.md"\nbriefings = ["b"]',
  "d.md": "# d v1.0\n\n## 1. 推理\n\n### 1.1 缓存\n\n命中率见 KVSET（arXiv:2609.27746）与 D7。\n\n## 2. 训练\n\n命中率无关。",
  "b/2026-09-28-d.md": "# 简报\n\n## 一、矛盾\n\n### D7：口径不一\n\n- **问题**：arXiv:2609.27746 的水位线未公开",
  "n/a.md": "命中率",
});

test("a section takes in its subsections, and the papers and disputes that they cite", async (t) => {
  const page = await open(t, `${filtered}index.html`);
  const found = async (query, options) => namesOf(await search(page, query, options));
  assert.deepEqual(await found("命中率", { section: "d/sections/1" }), ["1-1"]);
  for (const [query, kind, name] of [
    ["27746", "paper", "2609.27746"],
    ["水位线", "dispute", "D7"],
  ]) {
    for (const filter of [{ section: "d/sections/1" }, { doc: "d" }, { from: "2026-09-28", to: "2026-09-28" }]) {
      assert.deepEqual(await found(query, { kind, ...filter }), [name], JSON.stringify(filter));
    }
    assert.deepEqual(await found(query, { kind, section: "d/sections/2" }), []);
  }
});

test("a filter that cannot apply says so, and can be cleared", async (t) => {
  for (const [filters, said] of [
    ["kind=note&section=d/sections/1", /“章节”筛选不适用于笔记/],
    ["kind=note&from=2026-01-01", /“日期”筛选不适用于笔记/],
    ["section=d/sections/gone", /“章节”筛选无法使用.*gone/],
    ["from=2026-02-01&to=2026-01-01", /“日期”筛选无法使用/],
  ]) {
    const page = await open(t, `${filtered}search.html?q=命中率&${filters}`);
    assert.match(await page.textContent("main .remarks p"), said);
    await page.click("main .remarks p:has-text('另有 3 处') button");
    await page.waitForSelector("main .status:text('3 处匹配')");
  }
});

test("More keeps what was unfolded, and Back restores the list, on the page and in the box", async (t) => {
  const long = (name) =>
    `# ${name}\n\n${[1, 2, 3, 4, 5].map((number) => `## ${number}\n\n缓存 ${number} ${"字".repeat(450)}`).join("\n\n")}`;
  const site = notes(Object.fromEntries([..."abcdefghijkl"].map((name) => [name, long(name)])));
  for (const [address, list] of [
    ["search.html?q=缓存", "main .results"],
    ["index.html", ".panel"],
  ]) {
    const page = await open(t, site + address);
    if (list === ".panel") await page.fill(".search-box input", "缓存");
    const hits = page.locator(`${list} .hit`);
    await page.click(`${list} .result .more`);
    await hits.nth(11).waitFor();
    await page.click(`${list} :text("更多结果")`);
    await hits.nth(26).waitFor();
    assert.equal(await page.locator(`${list} .result`).first().locator(".hit").count(), 5);
    const before = await hits.allTextContents();
    await hits.nth(24).click();
    await page.waitForSelector("mark.found");
    await page.goBack();
    await page.waitForSelector(`${list} .hit:focus`);
    assert.deepEqual(await hits.allTextContents(), before);
    assert.ok(await isOnScreen(hits.nth(24)));
  }
});

test("a second hit on the same page is highlighted too", async (t) => {
  const page = await open(t, `${notes({ a: `缓存甲${"字".repeat(900)}\n\n缓存乙` })}index.html`);
  for (const [number, passage] of ["缓存甲", "缓存乙"].entries()) {
    await page.fill(".search-box input", "缓存");
    await page.locator(".panel .hit").nth(number).click();
    await page.waitForSelector(`:target:has-text("${passage}") mark.found`);
  }
});
