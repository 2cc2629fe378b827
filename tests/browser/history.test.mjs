/* global lwDiffText, lwAlign, lwHistory */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { arrivedAt, build, fixture, isOnScreen, open, project, realRoot, seeded, siteOf, texts } from "./support.mjs";

const sample = build(project);

async function compare(t, address, site = sample) {
  const page = await open(t, `${site}${address.includes(".html") ? address : `llm-infra/compare.html#${address}`}`);
  await page.waitForSelector(".changes[aria-busy=false]");
  return page;
}

/** Each change as its label and its text, with the marks spelled out. */
const changesOf = (page) =>
  page.$$eval(".hunk", (hunks) =>
    hunks.map((hunk) => {
      const copy = hunk.cloneNode(true);
      for (const mark of copy.querySelectorAll("ins, del, .fold")) mark.replaceWith(`«${mark.localName} ${mark.textContent}»`);
      return `${hunk.className} ${copy.textContent.replace(/\s+/g, "")}`;
    }),
  );

test("the browser's diff agrees with the fixture that Rust is held to", async (t) => {
  const { passages, blocks } = fixture("diff.json");
  const page = await compare(t, "");
  const marked = await page.evaluate((passages) => {
    const leaf = (text) => ({ element: "p", text, marks: [] });
    const bracket = (text, [start, end, name]) => {
      const [open, close] = name === "ins" ? ["{+", "+}"] : ["[-", "-]"];
      return text.slice(0, start) + open + text.slice(start, end) + close + text.slice(end);
    };
    return passages
      .map(([before, after]) => lwDiffText.merge(leaf(before), leaf(after)))
      .map(({ text, marks }) => marks.reduceRight(bracket, text));
  }, passages);
  assert.deepEqual(
    marked,
    passages.map((passage) => passage[2]),
  );
  const steps = await page.evaluate((blocks) => {
    const leaves = (texts) => texts.map((text) => ({ element: "p", text, marks: [], key: text }));
    const parts = (one) => one.old.map((texts, part) => [leaves(texts), leaves(one.new[part])]);
    return blocks.map((one) => lwAlign(parts(one)).map((steps) => steps.map(({ edit }) => edit)));
  }, blocks);
  assert.deepEqual(
    steps,
    blocks.map(({ steps }) => steps),
  );
});

test("dropping insertions gives the old text, and dropping deletions the new", async (t) => {
  const random = seeded(3);
  const pieces = ["缓", "存", "命中", "，", " · ", "①", "78.6%", "KV", " ", "\t", "😀"];
  const text = () => Array.from({ length: random(25) }, () => pieces[random(pieces.length)]).join("");
  const pairs = Array.from({ length: 1500 }, text).map((shared) => [shared + text(), text() + shared]);
  const restored = await (
    await compare(t, "")
  ).evaluate((pairs) => {
    const without = ({ text, marks }, name) =>
      marks.filter((mark) => mark[2] === name).reduceRight((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), text);
    const merged = pairs.map((pair) => lwDiffText.merge(...pair.map((text) => ({ element: "p", text, marks: [] }))));
    return merged.map((leaf) => [without(leaf, "ins"), without(leaf, "del")]);
  }, pairs);
  assert.deepEqual(restored, pairs);
});

test("neighbouring versions are drawn as their version page shows them", async (t) => {
  for (const [before, after] of [
    ["v3.44", "v3.45"],
    ["v3.46-morning", "v3.46"],
    ["v3.46", "v3.47"],
  ]) {
    const expected = await changesOf(await open(t, `${sample}llm-infra/versions/${after}.html`));
    assert.ok(expected.length > 3);
    assert.deepEqual(await changesOf(await compare(t, `${before}..${after}`)), expected);
  }
});

test("any two versions compare, for the doc or for one section", async (t) => {
  const page = await compare(t, "v3.44..v3.47");
  assert.deepEqual(await texts(page, ".summary dt"), ["章节", "新增论文", "移除论文", "文档新列的争议"]);
  assert.deepEqual(await texts(page, ".moved_in .edit"), ["移自 §1.(2) 推理调度"]);
  await page.selectOption("[name=section]", { label: "§1.(1) 推理引擎" });
  await page.waitForFunction(() => document.querySelectorAll(".changed").length === 1);
  assert.deepEqual((await texts(page, "del")).sort(), ["2025-12", "待测"]);
  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll(".changed").length > 1);
});

test("the step buttons stay in view and count, and the keys work after a section is chosen", async (t) => {
  const page = await compare(t, "v3.44..v3.47");
  const count = await page.locator(".hunk").count();
  for (let step = 0; step < count; step++) await page.keyboard.press("n");
  assert.equal(await page.textContent(".position"), `第 ${count} 处，共 ${count} 处`);
  assert.ok(await isOnScreen(page.locator("[data-step='-1']")));

  await page.focus("[name=section]");
  await page.selectOption("[name=section]", { label: "§1.(1) 推理引擎" });
  await page.waitForFunction(() => document.querySelectorAll(".changed").length === 1);
  for (const key of "nnp") await page.keyboard.press(key);
  assert.match(await page.textContent(".position"), /^第 1 处/);
});

test("the links to sections stay inside the comparison, and Back returns", async (t) => {
  const page = await compare(t, "v3.44..v3.47");
  await page.locator(".summary li:has(.badge) a").last().click();
  await page.waitForSelector(".changed:last-child h2 a:focus");
  assert.ok(await isOnScreen(page.locator(".changed h2").last()));
  await page.keyboard.press("n");
  assert.equal(await page.locator(".changed:last-child .hunk.current").count(), 1);

  await page.locator(".changed:last-child h2 a").first().click();
  await page.waitForFunction(() => document.querySelectorAll(".changed").length === 1);
  assert.match(page.url(), /compare\.html#v3\.44\.\.v3\.47&section=/);
  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll(".changed").length > 1);
});

test("an edition's full name works in a comparison's address", async (t) => {
  const site = siteOf({
    "site.toml": 'title = "w"\n[[doc]]\nname = "kb"\nsnapshots = "v"',
    "v/v1-morning.md": "## 甲\n\n早",
    "v/v1-evening.md": "## 甲\n\n早\n\n晚",
  });
  for (const range of ["v1-morning..v1-evening", "v1%20morning..v1"])
    assert.deepEqual(await texts(await compare(t, `kb/compare.html#${range}`, site), "ins"), ["晚"]);
});

test("a section reads as it stood, under the title that it had", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-6.html`);
  await page.locator(".timeline a.aside").last().click();
  assert.equal(await page.textContent(".changes h3"), "(6) 长文本");
  assert.doesNotMatch(await page.textContent(".changes"), /2609\.33485|KV Cache/);
});

test("an unknown version lists the nearest", async (t) => {
  assert.match(await (await compare(t, "v3.40..v3.47")).textContent("[role=alert]"), /v3\.40.*v3\.44, v3\.45/);
});

test("the since picker shows the changes and the items filed since", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-3.html`);
  const since = async (label) => {
    await page.selectOption(".since", "");
    await page.waitForSelector(".since-panel", { state: "hidden" });
    await page.selectOption(".since", label);
    await page.waitForSelector(".since-panel .hunk");
    return [(await texts(page, ".since-panel ins")).join().includes("KVSET"), await page.locator(".since-panel .items > li").count()];
  };
  assert.deepEqual(
    [await since("v3.45"), await since("v3.46-evening")],
    [
      [true, 5],
      [false, 1],
    ],
  );
});

test("the since choice survives Back, reload and sharing", async (t) => {
  const page = await open(t, `${sample}llm-infra/sections/1-3.html`);
  await page.selectOption(".since", "v3.45");
  const assertChosen = async (page) => {
    await page.waitForSelector(".since-panel .hunk");
    assert.equal(await page.inputValue(".since"), "v3.45");
  };
  await assertChosen(page);
  await page.click(".brand");
  await arrivedAt(page, /index\.html$/);
  await page.goBack();
  await assertChosen(page);
  await page.reload();
  await assertChosen(page);
  await assertChosen(await open(t, page.url()));
});

test("folds open, sides split, and keys step through the changes", async (t) => {
  const filler = "很长的一句话还没有说完".repeat(60);
  const doc = (word) => `# kb\n\n## 甲\n\n${filler}${word}${filler}\n\n${"同样\n\n".repeat(3)}第二处是${word}的内容`;
  const site = siteOf({
    "site.toml": 'title = "w"\n[[doc]]\nname = "kb"\nsnapshots = "v"',
    "v/v1.md": doc("在线"),
    "v/v2.md": doc("离网"),
  });
  const page = await open(t, `${site}kb/versions/v2.html`);
  const shown = (selector) => page.locator(selector).first().innerText();
  assert.ok((await shown(".hunk .text")).length < 140);
  await page.check(".side-by-side");
  assert.deepEqual(
    [(await shown(".before")).match(/在线|离网/g), (await shown(".before + .text")).match(/在线|离网/g)],
    [["在线"], ["离网"]],
  );
  await page.locator(".unfold").first().click();
  assert.ok((await shown(".before")).length > 1300);
  for (const key of "nn") await page.keyboard.press(key);
  assert.ok(await isOnScreen(page.locator(".hunk:focus", { hasText: "第二处" })));
  await page.keyboard.press("p");
  assert.match(await shown(".hunk:focus"), /很长/);
});

test("old text stays text", async (t) => {
  const site = siteOf({
    "site.toml": 'title = "w"\n[[doc]]\nname = "kb"\nsnapshots = "v"',
    "v/v1.md": "## 甲\n\n</script><script>alert(1)</script>\n\n[链接](javascript:alert(2)) <img src=x onerror=alert(3)>",
    "v/v2.md": "## 甲",
  });
  for (const range of ["v1", "v1..v2"]) {
    const page = await compare(t, `kb/compare.html#${range}`, site);
    assert.match(await page.textContent(".changes"), /<script>alert\(1\)/);
    assert.equal(await page.locator(".changes :is(script, img, [href^=javascript])").count(), 0);
  }
});

test("all 589 revisions of the paper list, rebuilt from the packs, have the text that git holds", async (t) => {
  const root = realRoot("paper-list");
  const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });
  const page = await compare(t, "compression/compare.html", build(root));
  const hashes = git("rev-list", "--reverse", "HEAD").trim().split("\n");
  assert.equal(hashes.length, 589);
  // Compared by letters and digits, with the syntax that holds some taken out by patterns of its own.
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const syntax = /(?<=\])\(\s*(?:[^()\s]|\([^()\s]*\))*\s*\)|<\/?(?:a|b|br|details|div|h1|img|p|summary)\b[^>]*>|^ *\d+\. |&\w+;/gm;
  for (const [version, hash] of hashes.entries()) {
    const rebuilt = await page.evaluate(async (version) => {
      const sections = await (await lwHistory("compression")).sectionsAt(version);
      return sections.flatMap(({ blocks }) => blocks.map(({ text }) => text)).join("\n");
    }, version);
    assert.ok(
      letters(rebuilt.replace(syntax, "")) === letters(git("show", `${hash}:README.md`).replace(syntax, "")),
      `revision ${version + 1}`,
    );
  }
});
