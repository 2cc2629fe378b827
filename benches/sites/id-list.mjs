// A doc of 82 KB whose §6.99.2 is one paragraph that gains 8 ids in each version.
import { Random } from "../support/random.mjs";
import { commitVersions, dateOf } from "./living-doc.mjs";

const [FIRST_IDS, IDS_PER_VERSION, PROSE_BYTES] = [438, 8, 76_000];

/** @param {number} index */
const idOf = (index) => `${2501 + Math.floor(index / 600)}.${10000 + index * 7}`;

/**
 * @param {import("./corpus.mjs").Corpus} corpus
 * @param {boolean} hasDefinitions Whether the doc has a footnote and a link's definition.
 */
function* versions(corpus, hasDefinitions) {
  const random = new Random(5);
  const prose = hasDefinitions ? ["见[主页][home]和注释[^1]。", "[home]: https://example.org/", "[^1]: 一条注释。"] : [];
  for (let bytes = 0; bytes < PROSE_BYTES; bytes += Buffer.byteLength(prose.at(-1))) {
    if (prose.length % 12 === 0) prose.push(`### (${prose.length / 12 + 1}) ${corpus.title(random)}`);
    prose.push(corpus.prose(random.between(3, 9), random));
  }
  for (let version = 1; ; version++) {
    const [label, date] = [`v3.${version}`, dateOf(version)];
    const ids = Array.from({ length: FIRST_IDS + version * IDS_PER_VERSION }, (_, index) => idOf(index));
    const blocks = [
      "# llm-infra",
      `版本：${label} · ${date}`,
      "## 1. 全景",
      ...prose,
      "## 6. 附录",
      "### 6.99 索引",
      "#### 6.99.2 arXiv 全量列表",
      ids.join(" · "),
    ];
    yield { label, date, text: `${blocks.join("\n\n")}\n` };
  }
}

/**
 * Makes a site that is a repository with the doc's first `count` versions.
 * @param {string} site
 * @param {import("./corpus.mjs").Corpus} corpus
 * @param {number} count
 * @param {boolean} hasDefinitions
 */
export const writeIdListDoc = (site, corpus, count, hasDefinitions) => commitVersions(site, versions(corpus, hasDefinitions), count);
