import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import elasticlunr from "elasticlunr";
import { build, fixture, isOnScreen, open, realRoot, seeded, serve, siteOf, texts } from "./support.mjs";

const briefings = build(realRoot("briefings"));
const search = (page, query, options) => page.evaluate(([query, options]) => livingwiki.search(query, options), [query, options]);
const pagesOf = ({ hits }) => [...new Set(hits.map(({ url }) => url.split("#")[0]))];
const notes = (files, more = "") => siteOf({ "site.toml": `title = "w"\nnotes = ["n"]\n${more}`, ...files });

test("twenty queries on the real briefings each put the right page first", async (t) => {
  const [monday, wednesday] = [28, 30].map((day) => `briefings/inbox/spark/2026-09-${day}-llm-infra-e1prep.html`);
  const page = await open(t, `${briefings}index.html`);
  for (const [query, first] of [
    ["2609.27746", "papers/2609.27746.html"],
    ["arXiv:2511.02230v7", "papers/2511.02230.html"],
    ["KVSET", "papers/2609.27746.html"],
    ["G²PTQ", "papers/2609.31009.html"],
    ["§1.(3)", "llm-infra/sections/1-3.html"],
    ["§1（4）", "llm-infra/sections/1-4.html"],
    ["kv cache", "llm-infra/sections/1-3.html"],
    ["长上下文", "llm-infra/sections/1-6.html"],
    ["d198", "llm-infra/disputes/D198.html"],
    ["v3.45", "llm-infra/versions/v3.45.html"],
    ["容量规划", `${monday}#item-1`],
    ["量规", `${monday}#item-1`],
    ["llama.cpp", `${monday}#item-8`],
    ["同步轮次", `${monday}#item-3`],
    ["TGI 退场", `${wednesday}#item-4`],
    ["Particula 并发", `${wednesday}#item-3`],
    ["ＭＣＰ Stateless", wednesday],
    ["27746", `${monday}#item-1`],
    ["KV量化", wednesday],
    ["Continuum", `${monday}#item-2`],
  ]) {
    const { hits } = await search(page, query);
    assert.equal(first.includes("#") ? hits[0].url : hits[0].url.split("#")[0], first, query);
  }
});

test("any substring is found on exactly the pages that hold it", async (t) => {
  const random = seeded(4);
  const pieces = ["缓", "存", "命中", "的", "llama", "O", ".cpp", "-", "2609.", "27", "，", "😀", "𠮷", "é", "ai", " the "];
  const bodies = Array.from({ length: 60 }, () => `x${Array.from({ length: 500 }, () => pieces[random(pieces.length)]).join("")}x`);
  const site = notes(Object.fromEntries(bodies.map((body, index) => [`n/${index % 2 ? "2026-01-01-" : ""}${index}.txt`, `#\n\n${body}`])));
  const page = await open(t, `${site}index.html`);
  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/ +/g, " ")
      .replace(/ (?=[缓存命中的𠮷])|(?<=[缓存命中的𠮷]) /gu, "");
  for (let round = 0; round < 300; round++) {
    const characters = [...bodies[random(bodies.length)]];
    const start = random(characters.length - 30);
    const query = characters
      .slice(start, start + 1 + random(round % 3 ? 6 : 24))
      .join("")
      .trim();
    if (/^[-.\d]*$/.test(query)) continue;
    const { hits } = await search(page, `"${query}"`, { limit: 1000 });
    const exact = hits.filter(({ exact, page }) => exact && page.kind === "note");
    const found = pagesOf({ hits: exact }).map((url) => Number(url.match(/(\d+)\.html/)[1]));
    const holding = [...bodies.keys()].filter((index) => fold(bodies[index]).includes(fold(query)));
    assert.deepEqual(
      found.sort((a, b) => a - b),
      holding,
      query,
    );
    assert.ok(
      exact.every(({ snippet }) => fold(snippet).includes(fold(query))),
      query,
    );
  }
});

test("the browser folds text as the index does", async (t) => {
  const page = await open(t, `${briefings}index.html`);
  await search(page, "x");
  for (const [text, folded] of fixture("normalize.json"))
    assert.equal(await page.evaluate(`lwText.normalize(${JSON.stringify(text)})`), folded);
});

test("all words must match, the phrase ranks first, then the newer", async (t) => {
  const site = notes({
    "n/2026-01-01-phrase.md": "关于 prefix cache 的说明",
    "n/2026-01-02-apart.md": "cache 先于 prefix 出现",
    "n/2026-01-03-apart.md": "prefix 晚于 cache 出现",
    "n/2026-01-04-spread.md": `prefix\n\n${"填充的文字。\n\n".repeat(400)}cache`,
    "n/2026-01-05-one.md": "只有 prefix 与 Ollama",
  });
  const page = await open(t, `${site}index.html`);
  const days = async (query) => (await search(page, query)).hits.map((hit) => hit.page.date.at(-1)).join("");
  assert.equal(await days("prefix cache"), "1324");
  assert.equal(await days('"prefix cache"'), "1");
  assert.equal(await days("llama"), "5");
  assert.deepEqual(await search(page, "不存在"), { total: 0, hits: [], hasMore: false });
});

test("a phrase does not run from one table cell into the next", async (t) => {
  const page = await open(t, `${notes({ "n/a.md": "| vLLM | 吞吐 |\n|-|-|" })}index.html`);
  const exactness = async (query) => (await search(page, query)).hits.map(({ exact }) => exact);
  assert.deepEqual([await exactness('"vLLM吞吐"'), await exactness("vLLM吞吐"), await exactness("vLLM 吞吐")], [[], [false], [true]]);
});

test("near matches are labelled, and come after exact ones", async (t) => {
  const page = await open(t, `${notes({ "n/a.md": "Continnum 调度", "n/b.md": "a continuum of choices" })}search.html?q=Continuum`);
  assert.deepEqual(
    (await search(page, "Continuum")).hits.map(({ url, exact }) => [url.split("#")[0], exact]),
    [
      ["notes/n/b.html", true],
      ["notes/n/a.html", false],
    ],
  );
  await page.waitForSelector("main .hit");
  assert.deepEqual(await texts(page, "main .hit .badge"), ["匹配：Continnum"]);
  assert.deepEqual(await texts(page, "main .hit mark"), ["continuum", "Continnum"]);
});

test("a hit opens on its passage, unfolded and highlighted", async (t) => {
  const page = await open(t, `${briefings}index.html`);
  await page.keyboard.press("/");
  await page.keyboard.type("pgvectorscale");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".inventory :target mark");
  assert.equal(await page.locator(":target mark").first().textContent(), "pgvectorscale");
  assert.ok(await isOnScreen(page.locator(":target mark").first()));
});

test("nothing of the index loads before a search, and keys drive the box", async (t) => {
  const page = await open(t, `${briefings}papers/index.html`);
  await page.keyboard.press("Control+k");
  assert.deepEqual(
    page.requests.filter((url) => url.includes("/search/")),
    [],
  );
  await page.keyboard.insertText("量化");
  await page.waitForSelector(".hit");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden(".results.panel"));
  await page.keyboard.press("Backspace");
  // Else the hits from before would pass for the new ones, which then replace them under the keys.
  await page.waitForFunction(() => document.querySelector(".hit mark")?.textContent === "量");
  await page.keyboard.insertText("化");
  await page.waitForFunction(() => document.querySelector(".hit mark")?.textContent === "量化");
  const second = await page.locator(".hit").nth(1).getAttribute("href");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(second);
});

test("the Enter that ends an IME composition opens nothing", async (t) => {
  const page = await open(t, `${briefings}index.html`);
  await page.fill(".search-box input", "量化");
  await page.waitForSelector(".hit");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "kv", selectionStart: 2, selectionEnd: 2 });
  await ime.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", code: "Enter", text: "\r", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "kv" });
  await page.waitForFunction(() => !document.querySelector(".results .status").textContent.includes("…"));
  await search(page, "量化kv");
  assert.equal(page.url(), `${briefings}index.html`);
});

test("filters narrow by kind, doc, section and date, and the address can be shared", async (t) => {
  const page = await open(t, `${briefings}search.html?q=vLLM&kind=briefing&from=2026-09-29`);
  await page.waitForSelector("main .hit");
  assert.deepEqual(
    (await texts(page, "main .origin")).map((origin) => origin.match(/09-\d\d/)[0]),
    ["09-30"],
  );
  await page.selectOption("[name=section]", { label: "§1.(4) 量化" });
  assert.match(page.url(), /section=llm-infra%2Fsections%2F1-4/);
  const filed = await search(page, "vLLM", { kind: "briefing", from: "2026-09-29", section: "llm-infra/sections/1-4", limit: 99 });
  assert.ok(filed.hits.length > 0 && filed.hits.every(({ context }) => /增量 2|^[AB]\. /.test(context)));
  assert.equal((await search(page, "vLLM", { doc: "other" })).total, 0);
  assert.deepEqual(
    new Set((await search(page, "vLLM", { doc: "llm-infra", to: "2026-09-28" })).hits.map(({ page }) => page.date)),
    new Set(["2026-09-28"]),
  );
});

test("a slow earlier query never replaces a later one", async (t) => {
  const gate = {};
  const page = await open(t, `${await serve(briefings, () => gate.hold)}search.html?q=KVSET`);
  await page.waitForSelector("main .hit");
  gate.hold = new Promise((resolve) => (gate.release = resolve));
  await page.fill("main input[name=q]", "反直觉发现");
  await page.fill("main input[name=q]", "KVSET");
  await page.waitForFunction(() => /\d/.test(document.querySelector("main .status").textContent));
  gate.release();
  await search(page, "反直觉发现", { perPage: 3 });
  assert.deepEqual(new Set(await texts(page, "main .hit mark")), new Set(["KVSET"]));
});

test("a shard that is missing or cut short is an error, never no results", async (t) => {
  for (const damage of [fs.rmSync, (file) => fs.writeFileSync(file, "")]) {
    const site = notes({ "n/a.md": "前缀缓存" });
    for (const name of fs.readdirSync(new URL("search", site), { recursive: true }))
      if (/k0.\d+\.js$/.test(name)) damage(new URL(`search/${name}`, site));
    for (const address of [site, await serve(site)]) {
      const page = await open(t, `${address}search.html?q=缓存`);
      assert.match(await page.textContent("main .status.error"), /加载失败/);
    }
  }
});

test("over HTTP a worker searches, or else the page, with the same result as from disk", async (t) => {
  const site = notes({ "n/a.md": "前缀缓存 <KV>" });
  const expected = await search(await open(t, `${site}index.html`), "缓存");
  assert.equal(expected.total, 1);
  for (const inPage of [false, true]) {
    if (inPage) fs.rmSync(new URL("assets/search-worker.js", site));
    const page = await open(t, `${await serve(site)}index.html`);
    assert.deepEqual(await search(page, "缓存"), expected);
    assert.equal(await page.evaluate(() => document.querySelector("script[src$='/livingwiki-search.js']") !== null), inPage);
  }
});

test("text stays text in snippets", async (t) => {
  const page = await open(
    t,
    `${notes({ "n/a.md": "# `</script><img src=x onerror=alert(1)>`\n\n`<img src=x onerror=alert(2)>`" })}search.html?q=onerror`,
  );
  await page.waitForSelector("main .hit");
  assert.equal(await page.locator("main .results img").count(), 0);
  assert.match(await page.textContent("main .results"), /<img src=x onerror=alert\(2\)>/);
});

test("a snippet shows what is struck out or raised, wherever it is cut", async (t) => {
  const long = "很长的话😀".repeat(40);
  const page = await open(
    t,
    `${notes({ "n/a.md": `## 快 ~~5×~~ 3×\n\n吞吐 ~~900~~ 450，占 2<sup>10</sup> MB\n\n~~${long}已复现${long}~~` })}search.html?q="900 450"`,
  );
  await page.waitForSelector("main .hit");
  assert.deepEqual(
    [await texts(page, "main .snippet"), await texts(page, "main .hit mark")],
    [["吞吐 ~~900~~ 450，占 2^10 MB"], ["900~~ 450"]],
  );
  const [{ snippet, context }] = (await search(page, "已复现")).hits;
  assert.match(snippet, /^…~~[^~]+已复现[^~]+~~…$/);
  assert.equal(context, "快 ~~5×~~ 3×");
});

test("a snippet cuts no number in two", async (t) => {
  const figures = Array(30).fill("16,200.5").join(" ");
  const files = Array.from({ length: 9 }, (_, shift) => [`n/${shift}.md`, `${figures} ${"x".repeat(shift + 1)} vLLM ${figures}`]);
  const { hits } = await search(await open(t, `${notes(Object.fromEntries(files))}index.html`), "vLLM");
  assert.equal(hits.length, 9);
  for (const { snippet } of hits) assert.match(snippet, /^… ?(16,200\.5 )+x+ vLLM( 16,200\.5)+ ?…$/);
});

test("the real elasticlunr.js finds Chinese and English in the optional index", () => {
  const site = notes({ "n/a.md": "# 甲\n\n在线容量规划工具", "n/b.md": "# 乙\n\n前缀缓存 in SGLang" }, "[search]\nlunr_index = true");
  const index = elasticlunr.Index.load(JSON.parse(fs.readFileSync(new URL("search_index.json", site), "utf8")));
  const find = (query) => index.search(query, {}).map(({ ref }) => ref);
  assert.deepEqual([find("容量规划"), find("缓存"), find("sglang")], [["notes/n/a.html"], ["notes/n/b.html"], ["notes/n/b.html"]]);
  assert.ok(!fs.existsSync(new URL("search_index.json", briefings)));
});
