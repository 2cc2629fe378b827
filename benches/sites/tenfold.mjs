// The digests, and nine earlier years of them with the same Markdown structure but other text and ids.
import { join } from "node:path";
import { write } from "../support/files.mjs";
import { Random } from "../support/random.mjs";
import { CLAUSE } from "./corpus.mjs";

const YEAR = /\b2026(?=-\d\d-\d\d)/g;
/** The serial of an arXiv id, or the number of an issue or a post. */
const SERIAL = /(?<=#|\/|id=|\b\d{4}\.)\d{4,}\b(?![.-]\d)/g;

/**
 * @param {string} site
 * @param {import("./corpus.mjs").Corpus} corpus
 */
export function writeTenfold(site, corpus) {
  const random = new Random(10);
  write(join(site, "site.toml"), 'title = "AI 日报"\nnotes = ["digests"]\n');
  for (const { path, text } of corpus.files) {
    write(join(site, "digests", path), text);
    for (let back = 1; back < 10; back++) {
      const year = String(2026 - back);
      // An issue keeps one number throughout a file, in its label and in its link.
      const shift = random.between(1, 9999);
      const renumber = (serial) =>
        serial.slice(0, -4) +
        String(Number(serial) + shift)
          .padStart(4, "0")
          .slice(-4);
      const retold = text.replace(CLAUSE, (clause) => corpus.like(clause, random));
      write(join(site, "digests", path.replace(YEAR, year)), retold.replace(YEAR, year).replace(SERIAL, renumber));
    }
  }
}
