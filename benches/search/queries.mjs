// Draws queries from the published text, so that common words come up as often as they are written.
import { Random } from "../support/random.mjs";
import { fold, pagesHolding } from "./truth.mjs";

/**
 * @typedef {object} Query
 * @property {string} kind
 * @property {string} text As typed.
 * @property {string} needle What a page must hold, folded.
 * @property {Set<string>} truth The pages that hold it.
 */

/**
 * @param {string} text
 * @param {number} length
 * @param {Random} random
 */
function partOf(text, length, random) {
  const characters = [...text];
  const start = random.below(characters.length - length + 1);
  return length <= characters.length ? characters.slice(start, start + length).join("") : undefined;
}

/** @type {Record<string, {pattern: RegExp, type?: (found: string, random: Random) => string | undefined}>} */
const KINDS = {
  chinese: { pattern: /\p{sc=Han}{6,}/gu, type: (run, random) => partOf(run, random.between(1, 6), random) },
  word: { pattern: /\b[A-Za-z]{3,}\b/g },
  part: { pattern: /[A-Za-z]{6,}/g, type: (word, random) => partOf(word, random.between(3, word.length - 1), random) },
  phrase: { pattern: /\b[A-Za-z]{2,} [A-Za-z]{2,}\b/g, type: (words) => `"${words}"` },
  id: { pattern: /#\d{3,}|\bv?\d+(?:\.\d+)+|\b\d{4,}\b/g },
  mixed: {
    pattern: /[A-Za-z]{2,} ?\p{sc=Han}{2}|\p{sc=Han}{2} ?[A-Za-z]{2,}/gu,
    type: (found) => found.replace(" ", ""),
  },
};

/** The kinds take turns, so that the first part of the list is a fair sample too. */
const TURNS = ["chinese", "word", "chinese", "part", "id", "chinese", "phrase", "mixed", "chinese", "id"];

/**
 * @param {import("./truth.mjs").Note[]} notes
 * @param {number} count
 * @returns {Query[]} All different.
 */
export function drawQueries(notes, count) {
  const random = new Random(4);
  const blocks = notes.flatMap((note) => note.blocks);
  const queries = new Map();
  while (queries.size < count) {
    const kind = TURNS[queries.size % TURNS.length];
    const { pattern, type = (found) => found } = KINDS[kind];
    const found = random.pick(blocks).match(pattern);
    const text = found && type(random.pick(found), random);
    if (!text) continue;
    const needle = fold(text.replaceAll('"', ""));
    if (!queries.has(needle)) queries.set(needle, { kind, text, needle, truth: pagesHolding(notes, needle) });
  }
  return [...queries.values()];
}
