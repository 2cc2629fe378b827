// Rust draws a version's page, and the browser draws any other comparison. Given the same two texts,
// they must show the same thing.
/* global lwComparison, lwHistory */
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { open, seeded, siteOf } from "./support.mjs";

const VERSIONS = 200;

/** The texts of a doc that is edited at random, a few times for each version. */
function* editedDoc(random) {
  const pick = (choices) => choices[random(choices.length)];
  let serial = 0;
  const han = () => String.fromCodePoint(0x4e00 + serial++);
  const word = () =>
    pick([
      han,
      han,
      han,
      () => `w${serial++} `,
      () => `${serial++}.5% `,
      () => `**${han()}**${han()}`,
      () => ` 2609.${10000 + serial++} `,
      () => `[${han()}](https://example.org/${serial})`,
    ])();
  const clause = () => Array.from({ length: 2 + random(12) }, word).join("") + pick("。，；");
  const block = () => ({ shape: pick(["", "", "- ", "> ", "|"]), clauses: Array.from({ length: 1 + random(6) }, clause) });
  const section = () => ({ title: han() + han(), blocks: Array.from({ length: 1 + random(5) }, block) });
  const sections = Array.from({ length: 5 }, section);
  // Long enough to be folded, and to be packed as patches.
  const growing = Array.from({ length: 20 }, clause);
  const disputes = new Map();

  const entry = (number, title = String.fromCodePoint(0x9000 + number).repeat(20)) =>
    [title, `${title} → 已闭合`, "已闭合"][(number + disputes.size) % 3];

  const insert = (list, item) => list.splice(random(list.length + 1), 0, item);
  const remove = (list) => (list.length > 1 ? list.splice(random(list.length), 1) : []);
  const blocks = () => pick(sections).blocks;
  const edits = [
    () => insert(pick(blocks()).clauses, clause()),
    () => remove(pick(blocks()).clauses),
    () => insert(growing, clause()) && remove(growing),
    (clauses = pick(blocks()).clauses, at = random(clauses.length)) =>
      (clauses[at] = han() + clauses[at].replace("example.org", "example.com")),
    () => insert(blocks(), block()),
    () => remove(blocks()),
    () => remove(blocks()).forEach((moved) => insert(blocks(), moved)),
    () => (pick(blocks()).shape = pick(["", "- ", "1. ", "> ", "> - "])),
    (clauses = pick(blocks()).clauses, at = random(clauses.length)) =>
      (clauses[at] = clauses[at].includes("~~") ? clauses[at].replaceAll("~~", "") : `~~${han()}${clauses[at]}${han()}~~，`),
    (list = blocks(), at = random(list.length), { shape, clauses } = list[at]) =>
      clauses.length > 1 && list.splice(at + 1, 0, { shape, clauses: clauses.splice(1 + random(clauses.length - 1)) }),
    (list = blocks(), at = random(list.length)) => at > 0 && list[at - 1].clauses.push(...list.splice(at, 1)[0].clauses),
    () => (pick(sections).title += han()),
    () => insert(sections, section()),
    () => remove(sections),
    () => [8, 9, 10, 11, 100].forEach((number) => random(2) && (disputes.delete(number) || disputes.set(number, entry(number)))),
  ];

  const blockText = ({ shape, clauses }) =>
    shape === "|" ? `| 名称 | 说明 |\n|-|-|\n| ${clauses[0]} | ${clauses.slice(1).join("")} |` : shape + clauses.join("").trim();
  const sectionText = ({ title, blocks }, index) => [`## ${index + 4}. ${title}`, ...blocks.map(blockText)];
  for (let version = 0; version < VERSIONS; version++) {
    for (let left = 1 + random(4); left > 0; left--) pick(edits)();
    const defined = [...disputes].sort(([a], [b]) => a - b).map(([number, text]) => `- D${number}：${text}`);
    yield ["# kb", growing.join("").trim(), "## 3. 争议", ...defined, ...sections.flatMap(sectionText)].join("\n\n");
  }
}

test("the browser draws every change of a randomly edited doc as its version's page has it", async (t) => {
  const snapshots = [...editedDoc(seeded(11))].map((text, index) => [`v/v${index + 1}.md`, text]);
  const site = siteOf({ "site.toml": 'title = "w"\n[[doc]]\nname = "kb"\nsnapshots = "v"', ...Object.fromEntries(snapshots) });
  const page = await open(t, `${site}kb/compare.html`);
  await page.waitForSelector(".changes[aria-busy=false]");

  const seen = new Set();
  for (let version = 1; version < VERSIONS; version++) {
    const html = fs.readFileSync(new URL(`kb/versions/v${version + 1}.html`, site), "utf8");
    const [byRust, byBrowser] = await page.evaluate(
      async ([html, version]) => {
        const describe = (root) => {
          for (const mark of root.querySelectorAll("ins, del, .fold")) mark.append("»");
          for (const mark of root.querySelectorAll("ins, del, .fold")) mark.prepend(`«${mark.localName}`);
          const each = (selector, show) => [...root.querySelectorAll(selector)].map(show);
          // Marks that overlap may be cut at different places, which readers cannot see.
          const text = (node) =>
            node.textContent
              .replace(/\s+/g, "")
              .replace(
                /«(ins|del|span)([^«»]*)((?:»«\1[^«»]*)+)/g,
                (_, name, first, rest) => `«${name}${first}${rest.replaceAll(`»«${name}`, "")}`,
              );
          return {
            // Only a version's page has the titles of papers and disputes at hand.
            ids: each(
              ".summary li:not(:has(.badge))",
              (entry) =>
                entry
                  .querySelector("[href*='papers/']")
                  ?.getAttribute("href")
                  .match(/\d{4}\.\d+/)[0] ?? entry.textContent.match(/\S+/)[0],
            ),
            sections: each(".changed h2", text),
            hunks: each(".hunk", (hunk) => `${hunk.className} ${text(hunk)}`),
          };
        };
        const history = await lwHistory("kb");
        const drawn = document.createElement("div");
        drawn.append(...lwComparison.draw(history, await history.sectionsAt(version - 1), await history.sectionsAt(version), ""));
        return [new DOMParser().parseFromString(html, "text/html"), drawn].map(describe);
      },
      [html, version],
    );
    for (const part of ["ids", "sections", "hunks"]) assert.deepEqual(byBrowser[part], byRust[part]);
    byRust.hunks.forEach((hunk) => seen.add(hunk.split(" ")[1]));
  }
  assert.deepEqual([...seen].sort(), ["added", "edited", "joined", "moved_in", "moved_out", "removed", "restyled", "split"]);
});
