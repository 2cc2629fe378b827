// Sites that grow in one direction only, which is where work that is not linear shows.
import { join } from "node:path";
import { write } from "../support/files.mjs";

/** @typedef {{name: string, size: number, writeSite: (site: string, size: number) => void}} Growth */

const DOC = '[[doc]]\nname = "kb"\npath = "kb.md"\nbriefings = ["inbox"]\n';

/**
 * @param {number} length
 * @param {(index: number) => string} line
 */
const lines = (length, line) => Array.from({ length }, (_, index) => line(index)).join("\n");

/** @param {number} index */
const paperId = (index) => `2609.${10_000 + index}`;

/** @param {number} index */
const briefingPath = (index) => `inbox/${new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10)}-kb.md`;

/**
 * A doc, and briefings of one item each.
 * @param {string} site
 * @param {number} count
 * @param {(index: number) => string} disputes What ends each briefing.
 */
function writeBriefed(site, count, disputes) {
  write(join(site, "site.toml"), `title = "briefed"\n${DOC}`);
  write(join(site, "kb.md"), "# kb v1.1\n\n## 1. 全景\n\n### (1) 推理引擎\n\n正文。\n");
  for (let index = 0; index < count; index++) {
    const item = `### 增量 1：arXiv ${paperId(index)} Sys${index}\n\n建议归入章节：§1.(1)（吞吐 3.1×）`;
    write(join(site, briefingPath(index)), `# 简报\n\n底本：v1.1\n\n${item}\n\n## 二、争议\n\n${disputes(index)}\n`);
  }
}

/** @type {Growth[]} */
export const GROWTHS = [
  {
    name: "papers in one item",
    size: 2000,
    writeSite(site, size) {
      write(join(site, "site.toml"), `title = "papers"\n${DOC}`);
      write(join(site, "kb.md"), "# kb v1.1\n\n## 1. 全景\n\n### (1) 推理引擎\n\n正文。\n");
      const ids = lines(size, (index) => `- arXiv:${paperId(index)} 第 ${index} 篇`);
      const briefing = `# 简报\n\n**底本**：v1.1\n\n### 增量 1：综述\n\n**arXiv 号**：\n\n${ids}\n\n**建议归入章节**：§1.(1)\n`;
      write(join(site, "inbox/2026-09-30-kb-e1prep.md"), briefing);
    },
  },
  {
    name: "files of one name, linked by name",
    size: 10_000,
    writeSite(site, size) {
      write(join(site, "site.toml"), 'title = "names"\nnotes = ["notes"]\n');
      for (let index = 0; index < size; index++) {
        const next = (index + 1) % size;
        write(join(site, `notes/n${index}/summary.md`), `# 第 ${index} 篇\n\n见 [[n${next}/summary]] 与 summary.md。\n`);
      }
    },
  },
  {
    name: "sections",
    size: 10_000,
    writeSite(site, size) {
      write(join(site, "site.toml"), 'title = "sections"\n[[doc]]\nname = "kb"\npath = "kb.md"\n');
      const section = (/** @type {number} */ index) => {
        const [chapter, number] = [Math.floor(index / 50) + 1, (index % 50) + 1];
        const heading = number === 1 ? `## ${chapter}. 第 ${chapter} 章\n\n` : "";
        return `${heading}### (${number}) 主题 ${index}\n\narXiv:${paperId(index)}，另见 §${chapter}.(1)。\n`;
      };
      write(join(site, "kb.md"), `# kb v1.1\n\n${lines(size, section)}`);
    },
  },
  {
    name: "columns, each with a topic",
    size: 1000,
    writeSite(site, size) {
      write(join(site, "site.toml"), `title = "columns"\nnotes = ["notes"]\n[topics]\n${lines(size, (index) => `Sys${index}x = []`)}\n`);
      const row = (/** @type {string} */ first, /** @type {(index: number) => string} */ cell) =>
        `|${first}|${Array.from({ length: size }, (_, index) => cell(index)).join("|")}|`;
      const rows = lines(5, (number) => row(`吞吐 ${number}`, (index) => `${index + number}.5%`));
      write(join(site, "notes/table.md"), `# 表\n\n${row("指标", (index) => `Sys${index}x`)}\n${row("-", () => "-")}\n${rows}\n`);
    },
  },
  {
    name: "disputes on one item",
    size: 1000,
    writeSite: (site, size) => writeBriefed(site, 1, () => lines(size, (index) => `### D${index + 1}：增量 1 的第 ${index} 处待核\n`)),
  },
  {
    name: "decisions on unknown items",
    size: 10_000,
    writeSite(site, size) {
      writeBriefed(site, size / 25, () => "");
      write(
        join(site, "decisions.toml"),
        lines(size, (index) => `[[decision]]\nitem = "2019-01-01-gone-${index}#item-1"\nstate = "done"\n`),
      );
    },
  },
  {
    name: "briefings with one dispute id",
    size: 2500,
    writeSite: (site, size) => writeBriefed(site, size, (index) => `### D7：Sys${index} 吞吐待核\n\n增量 1 的说法不一。`),
  },
];
