// New text with a real vocabulary: each clause is spliced from two clauses of the digests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../support/files.mjs";

/** @typedef {import("../support/random.mjs").Random} Random */

/** Chinese, or several English words. Shorter runs are mostly labels and names, which real text repeats too. */
export const CLAUSE = /[\u4e00-\u9fff]{4,}|(?<![\w</.-])[A-Za-z]+(?: [A-Za-z]+){2,}/g;

/** @param {string} clause */
const isChinese = (clause) => clause >= "\u4e00";

/** @param {string} clause Clauses of one shape have the same script and length. */
const shapeOf = (clause) => (isChinese(clause) ? clause.length : -clause.split(" ").length);

export class Corpus {
  /** @type {Map<number, string[]>} Repeats are kept, so that common phrases stay common. */
  #byShape = new Map();
  #chinese;
  #terms;

  /** @param {string} folder */
  constructor(folder) {
    this.files = filesUnder(folder).map(({ path }) => ({ path, text: readFileSync(join(folder, path), "utf8") }));
    const clauses = this.files.flatMap(({ text }) => text.match(CLAUSE) ?? []);
    for (const clause of clauses) {
      if (!this.#byShape.get(shapeOf(clause))?.push(clause)) this.#byShape.set(shapeOf(clause), [clause]);
    }
    this.#chinese = clauses.filter(isChinese);
    this.#terms = this.files.flatMap(({ text }) => text.match(/(?<=[\u4e00-\u9fff] )[A-Za-z]{2,}/g) ?? []);
  }

  /**
   * @param {string} clause One of the corpus, whose script and length the result has.
   * @param {Random} random
   */
  like(clause, random) {
    const pool = this.#byShape.get(shapeOf(clause));
    const [head, tail] = [random.pick(pool), random.pick(pool)];
    if (isChinese(clause)) return head.slice(0, head.length >> 1) + tail.slice(head.length >> 1);
    const cut = head.split(" ").length >> 1;
    return [...head.split(" ").slice(0, cut), ...tail.split(" ").slice(cut)].join(" ");
  }

  /** @param {Random} random */
  clause(random) {
    return this.like(random.pick(this.#chinese), random);
  }

  /** @param {Random} random */
  title(random) {
    return `${random.pick(this.#terms)} ${this.clause(random)}`;
  }

  /**
   * Chinese with English terms and figures in it.
   * @param {number} sentences Each has about 100 bytes.
   * @param {Random} random
   */
  prose(sentences, random) {
    const figure = () => (random.below(3) === 0 ? ` ${random.below(1000) / 10}%` : "");
    const sentence = () => `${this.clause(random)} ${this.title(random)}，${this.clause(random)}${figure()}。`;
    return Array.from({ length: sentences }, sentence).join("");
  }
}
