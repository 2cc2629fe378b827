// A year of the team's work with its inbox: some 25 notes a day beside the briefing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bytesUnder, write } from "../support/files.mjs";
import { Random } from "../support/random.mjs";
import { DAYS, dateOf } from "./living-doc.mjs";
import { writeYear } from "./year.mjs";

const [NOTES, NOTE_BYTES] = [9000, 13_000];
const WRITERS = ["jay", "tom", "flyp", "stephen"];

/**
 * @param {string} site
 * @param {import("./corpus.mjs").Corpus} corpus
 * @returns {Promise<number>} The bytes of distinct text.
 */
export async function writeYearWithInbox(site, corpus) {
  const yearBytes = await writeYear(site, corpus);
  const random = new Random(25);
  for (let number = 0; number < NOTES; number++) {
    let text = `# ${corpus.title(random)}\n`;
    while (Buffer.byteLength(text) < NOTE_BYTES)
      text += `\n## ${corpus.title(random)}\n\n${corpus.prose(4, random)}\n\n${corpus.prose(4, random)}\n`;
    const day = dateOf(Math.floor((number * DAYS) / NOTES));
    write(join(site, `mail/${random.pick(WRITERS)}/${day}-note-${number}.md`), text);
  }
  const config = readFileSync(join(site, "site.toml"), "utf8");
  write(join(site, "site.toml"), `max_files = 20000\n${config.replace("notes = [", 'notes = ["mail", ')}`);
  return yearBytes + bytesUnder(join(site, "mail"));
}
