// Known-item queries: two or three words that a reader recalls of one passage, typed as people do.
import { Random } from "../support/random.mjs";
import { fold } from "./truth.mjs";

/** @typedef {{form: string, text: string, url: string}} KnownItem `url` is the passage's page. */

/** Only this many hits count, so words that more pages hold in one passage could name none of them. */
export const FIRST_HITS = 3;

const QUESTIONS = [
  (words) => `${words.join("和")}有什么关系？`,
  (words) => `关于${words.join("的")}是怎么说的`,
  (words) => `哪里提到了${words.join("、")}？`,
  (words) => `有没有讲${words.join(" ")}的文章`,
  (words) => `what do we know about ${words.join(" and ")}`,
];

/** @type {Record<string, (words: string[], random: Random) => string>} */
const FORMS = {
  reordered: (words) => words.toReversed().join(" "),
  unspaced: (words) => words.join(""),
  question: (words, random) => random.pick(QUESTIONS)(words),
};

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** @param {string} text The dictionary that cuts it is ICU's, which the theme does not use. */
function wordsOf(text) {
  const words = Array.from(segmenter.segment(text), ({ segment }) => segment);
  return [...new Set(words.filter((word) => /^(?:\p{sc=Han}{2,}|[A-Za-z][A-Za-z\d]{2,})$/u.test(word)))];
}

/**
 * @param {import("./truth.mjs").Note[]} notes
 * @param {number} count
 * @returns {KnownItem[]}
 */
export function drawKnownItems(notes, count) {
  const random = new Random(16);
  const forms = Object.keys(FORMS);
  const items = [];
  while (items.length < count) {
    const { url, blocks } = random.pick(notes);
    const words = wordsOf(random.pick(blocks));
    const size = random.between(2, 3);
    if (words.length < size) continue;
    while (words.length > size) words.splice(random.below(words.length), 1);

    const needles = words.map(fold);
    const holdsAll = (text) => needles.every((needle) => text.includes(needle));
    const pages = notes.filter(({ folded }) => holdsAll(folded) && folded.split("\n").some(holdsAll));
    const form = forms[items.length % forms.length];
    if (pages.length <= FIRST_HITS) items.push({ form, text: FORMS[form](words, random), url });
  }
  return items;
}
