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
];
