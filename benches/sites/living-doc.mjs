// A Chinese living doc of 1 MB, and its versions as commits.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { write } from "../support/files.mjs";
import { run } from "../support/process.mjs";
import { Random } from "../support/random.mjs";
import { sum } from "../support/statistics.mjs";

/** @typedef {import("./corpus.mjs").Corpus} Corpus */

export const [DAYS, VERSIONS, PAPERS, SECTIONS_PER_CHAPTER] = [365, 500, 1600, 11];
const CHAPTERS = [1, 2, 4, 5];
const FIRST_BYTES = 900_000;
const SITE = 'title = "llm-infra"\n\n[[doc]]\nname = "llm-infra"\npath = "llm-infra.md"\n';

/** @param {number} day From 0. */
export const dateOf = (day) => new Date(Date.UTC(2025, 0, 1 + day)).toISOString().slice(0, 10);

/** @param {number} index From 0, in order of publication. */
export function paperId(index) {
  const month = Math.floor((index * 12) / PAPERS);
  return `${2501 + 100 * Math.floor(month / 12) + (month % 12)}.${10000 + index * 7}`;
}

/**
 * Each version adds a cited passage and rewords two; some also drop or move one, or open a dispute.
 * @param {Corpus} corpus
 * @returns {Generator<{label: string, date: string, text: string}>}
 */
function* versions(corpus) {
  const random = new Random(3);
  const passage = (paper) => `${corpus.prose(random.between(3, 9), random)}见 arXiv:${paperId(paper)}。`;
  const dispute = (number) => `- **D${number}：${corpus.title(random)}**（⚠⚬⚬）。${corpus.prose(1, random)}`;
  const newSection = () => ({ title: corpus.title(random), passages: [] });
  const chapters = CHAPTERS.map((number) => ({
    number,
    title: corpus.clause(random),
    sections: Array.from({ length: SECTIONS_PER_CHAPTER }, newSection),
  }));
  const somewhere = () => random.pick(random.pick(chapters).sections).passages;
  const insert = (text, into = somewhere()) => into.splice(random.below(into.length + 1), 0, text);
  const remove = (from = somewhere()) => from.splice(random.below(from.length), 1)[0];
  for (let bytes = 0; bytes < FIRST_BYTES;) {
    const text = passage(random.below(PAPERS / 4));
    insert(text);
    bytes += Buffer.byteLength(text);
  }
  const chapterBlocks = ({ number, title, sections }) => [
    `## ${number}. ${title}`,
    ...sections.flatMap((section, index) => [`### (${index + 1}) ${section.title}`, ...section.passages]),
  ];

  const [disputes, log] = [[], []];
  for (let version = 1; ; version++) {
    const [label, date] = [`v3.${version}`, dateOf(Math.floor(((version - 1) * DAYS) / VERSIONS))];
    insert(passage(Math.floor(((version - 1) * PAPERS) / VERSIONS)));
    for (const passages of [somewhere(), somewhere()]) {
      const at = random.below(passages.length);
      passages[at] = passages[at].replace(/，[^。]*/, `，${corpus.clause(random)}`);
    }
    if (version % 2 === 0) remove();
    if (version % 10 === 0) insert(remove());
    if (version % 5 === 0) disputes.push(dispute(version / 5));
    log.push(`${version}. ${label}（${date}）：${corpus.clause(random)}。`);
    const blocks = [
      ...["# llm-infra 活文档", `版本：${label} · ${date}`],
      ...chapters.slice(0, 2).flatMap(chapterBlocks),
      ...["## 3. 共识与争议", disputes.join("\n")],
      ...chapters.slice(2).flatMap(chapterBlocks),
      ...["## §IX 变更日志", log.join("\n")],
    ];
    yield { label, date, text: `${blocks.join("\n\n")}\n` };
  }
}

/**
 * Makes a site that is a repository with the doc's first `count` versions.
 * @param {string} site
 * @param {Corpus} corpus
 * @param {number} count
 * @returns {Promise<number>} The bytes of distinct text: a line counts once, however many versions hold it.
 */
export const writeLivingDoc = (site, corpus, count) => commitVersions(site, versions(corpus), count);

/**
 * The same for any doc's versions.
 * @param {string} site
 * @param {Iterator<{label: string, date: string, text: string}>} all
 * @param {number} count
 * @returns {Promise<number>}
 */
export async function commitVersions(site, all, count) {
  const lines = new Set();
  function* commits() {
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    for (let made = 0; made < count; made++) {
      const { label, date, text } = all.next().value;
      // A copy, since a slice would keep its whole version in memory.
      for (const line of text.split("\n")) if (!lines.has(line)) lines.add(Buffer.from(line).toString());
      yield `commit refs/heads/main\ncommitter Bench <bench@example.org> ${Date.parse(date) / 1000 + made} +0000\n`;
      yield `${data(label)}M 644 inline llm-infra.md\n${data(text)}`;
    }
  }
  write(join(site, "site.toml"), SITE);
  run("git", ["init", "--quiet", "--initial-branch=main"], { cwd: site });
  const git = spawn("git", ["fast-import", "--quiet"], { cwd: site, stdio: ["pipe", "ignore", "inherit"] });
  const [[status]] = await Promise.all([once(git, "exit"), pipeline(Readable.from(commits()), git.stdin)]);
  if (status !== 0) throw new Error("git fast-import failed");
  run("git", ["reset", "--quiet", "--hard"], { cwd: site });
  return sum([...lines].map((line) => Buffer.byteLength(line)));
}
