// A year of the team's work: the living doc, a briefing a day and a card a paper.
import { join } from "node:path";
import { bytesUnder, write } from "../support/files.mjs";
import { Random } from "../support/random.mjs";
import { DAYS, PAPERS, SECTIONS_PER_CHAPTER, VERSIONS, dateOf, paperId, writeLivingDoc } from "./living-doc.mjs";

/** @typedef {import("./corpus.mjs").Corpus} Corpus */

const BRIEFING_BYTES = 80_000;
const SITE = `title = "llm-infra"
notes = ["paper_cards"]

[[doc]]
name = "llm-infra"
path = "llm-infra.md"
briefings = ["inbox"]
`;

/**
 * @param {number} day
 * @param {Corpus} corpus
 */
function briefing(day, corpus) {
  const random = new Random(1000 + day);
  const prose = (sentences) => corpus.prose(sentences, random);
  const list = (length, entry) => Array.from({ length }, (_, index) => `- ${entry(index)}`).join("\n");
  // Every citation falls on one chapter, as the team's do, which is the hard case for the size of a page.
  const section = () => `§1.(${random.between(1, SECTIONS_PER_CHAPTER)})`;
  const recentPaper = () => Math.floor((day * PAPERS) / DAYS) + random.below(20);
  const baseline = `v3.${Math.min(Math.floor((day * VERSIONS) / DAYS) + 1, VERSIONS)}`;

  const item = (number, paper = recentPaper()) => [
    `### 增量 ${number}：arXiv ${paperId(paper)} ${corpus.title(random)}（${"⭐".repeat(random.between(1, 4))}）`,
    `**来源**：paper_card ${paper + 1}`,
    `**URL**：https://arxiv.org/abs/${paperId(paper)}`,
    `**arXiv 号**：${paperId(paper)}`,
    `**要点**：\n\n${list(10, () => prose(4))}`,
    `**可信度**：★★★★ — ${prose(1)}`,
    `**与活文档现有脉络的关系**：${baseline} ${section()} ${prose(3)}另见 ${section()}。`,
    `**建议归入章节**：\n\n${list(2, section)}`,
  ];
  const dispute = (number) => [
    `### D${number}：${corpus.title(random)}（⚠⚬⚬）`,
    `- **问题**：arXiv:${paperId(recentPaper())} ${prose(4)}\n` + `- **影响**：${prose(2)}\n- **建议**：${section()} ${prose(2)}`,
  ];
  const opening = [
    `# llm-infra · E1 预消化简报（${dateOf(day)}）`,
    ...["**执行体**：spark", `**窗口定义**：${dateOf(day)} 05:00 → 18:40 CST`, `**底本**：llm-infra.md ${baseline}`],
    ...["## 状态摘要", list(5, () => `${section()} ${prose(2)}`)],
    ...["## 一、检查过的来源清单", list(30, () => `paper_card ${recentPaper() + 1}：${prose(1)}`)],
    "## 二、增量条目",
  ];
  const closing = [
    "## 三、值得警惕的矛盾或待核实说法",
    ...[1, 2, 3, 4].flatMap((number) => dispute(100 + day * 4 + number)),
    ...["## 四、新增 arXiv 号列表", list(8, () => paperId(recentPaper()))],
  ];
  const items = [];
  const text = () => `${[...opening, ...items.flat(), ...closing].join("\n\n")}\n`;
  // An item has about 5 KB, so stopping half of one early makes the mean right.
  while (Buffer.byteLength(text()) < BRIEFING_BYTES - 2500) items.push(item(items.length + 1));
  return text();
}

/**
 * @param {string} site
 * @param {Corpus} corpus
 * @param {number} day
 */
export const writeBriefing = (site, corpus, day) => write(join(site, `inbox/${dateOf(day)}-llm-infra-e1prep.md`), briefing(day, corpus));

/**
 * @param {string} site
 * @param {Corpus} corpus
 * @returns {Promise<number>} The bytes of distinct text.
 */
export async function writeYear(site, corpus) {
  const docBytes = await writeLivingDoc(site, corpus, VERSIONS);
  write(join(site, "site.toml"), SITE);
  for (let day = 0; day < DAYS; day++) writeBriefing(site, corpus, day);
  const random = new Random(8);
  for (let paper = 0; paper < PAPERS; paper++) {
    const card = `# ${corpus.title(random)}\n\narXiv:${paperId(paper)}\n\n${corpus.prose(12, random)}\n`;
    write(join(site, `paper_cards/${paper + 1}-${paperId(paper).replace(".", "-")}.md`), card);
  }
  return docBytes + bytesUnder(join(site, "inbox")) + bytesUnder(join(site, "paper_cards"));
}
