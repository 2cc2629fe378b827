// The exact reading of a query: every word as it is typed, and how well each chunk answers that.
/* exported lwExact */
/* global lwText, lwGrams */
"use strict";

/**
 * @typedef {object} ExactQuery All its texts are normalised.
 * @property {string[]} words What spaces part, or quotes hold together.
 * @property {string} phrase All of it.
 * @property {string[]} names The ids or titles that it may be.
 * @property {string} [paper] The arXiv id that it is, or is an address of.
 *
 * @typedef {object} Match
 * @property {IndexSegment} segment
 * @property {number} chunk
 * @property {number} tier
 * @property {number} order Within the tier: the lower, the better.
 * @property {boolean} isWhole Whether it holds no word only as part of another.
 * @property {(string | RegExp)[]} words What it was found by.
 * @property {boolean} [isExact] By default, its tier tells.
 * @property {() => string[][]} [parts] Where the query has several, the texts that would do for each.
 */

const lwExact = (() => {
  /** How a chunk matches, from best to worst. Those from `named` to `spreadOverPage` are exact. */
  const TIERS = { newest: -1, named: 0, phrase: 1, allWords: 2, spreadOverPage: 3, past: 4, otherSpelling: 5, loose: 6 };
  /** In characters: words within about a clause, a passage, and a few passages. */
  const DISTANCES = [30, 100, 250];
  /** A chunk that holds a word in a heading, or many times, is more likely to be about it. */
  const TIMES = [6, 3, 2];

  /**
   * @param {string} text
   * @returns {ExactQuery}
   */
  function parse(text) {
    const parts = [...text.matchAll(/"([^"]+)"|“([^”]+)”|\S+/g)].map(([whole, straight, curly]) => straight ?? curly ?? whole);
    const phrase = lwText.normalize(parts.join(" "));
    const paper = phrase.match(
      /^(?:.*arxiv\S*?[:./ ] ?|\S+\.\S+\/)?(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(?:v\d+)?(?:\.pdf)?\/?(?:[?#]\S*)?$/,
    )?.[1];
    const section = phrase.replace(/^§ ?/, "").replace(/^(\d+)\.?(\(\d+\))$/, "$1.$2");
    const names = [phrase, paper, phrase.startsWith("§") || section.endsWith(")") ? `§${section}` : undefined];
    return {
      words: [...new Set(parts.map((part) => lwText.normalize(part)).filter(Boolean))],
      phrase,
      paper,
      names: [...new Set(names.filter((name) => name !== undefined))],
    };
  }

  /**
   * How many of some limits are passed: the lower, the better.
   * @param {number[]} limits
   * @param {(limit: number) => boolean} isPassed
   */
  const stepAmong = (limits, isPassed) => limits.filter(isPassed).length;

  /** For each strength, its step: 0 in a heading, and up to 4 in passing. */
  const SUBJECT_STEPS = Array.from({ length: 256 }, (_, strength) =>
    strength === 255 ? 0 : 1 + stepAmong(TIMES, (times) => strength - 1 < times),
  );

  /**
   * For each chunk, how far the rarest word must reach to meet all the others whose positions are known.
   * @param {IndexSegment} segment
   * @param {Occurrences[]} found
   */
  function distances(segment, found) {
    const [rarest = [], ...others] = found.flatMap(({ positions }) => (positions ? [positions] : [])).sort((a, b) => a.length - b.length);
    /** @type {Map<number, number>} */
    const least = new Map();
    const cursors = others.map(() => 0);
    let chunk = 0;
    for (const position of others.length > 0 ? rarest : []) {
      while (segment.startOf(chunk + 1) <= position) chunk++;
      let farthest = 0;
      others.forEach((positions, index) => {
        while (positions[cursors[index] + 1] <= position) cursors[index]++;
        const [before, after = Infinity] = [positions[cursors[index]], positions[cursors[index] + 1]];
        farthest = Math.max(farthest, Math.min(Math.abs(position - before), after - position));
      });
      least.set(chunk, Math.min(least.get(chunk) ?? Infinity, farthest));
    }
    return least;
  }

  /**
   * Of each page that holds all the words but never in one chunk, the chunk that holds the most.
   * @param {IndexSegment} segment
   * @param {Occurrences[]} found The rarest first.
   * @param {number[]} together The chunks that hold them all.
   */
  function spreadOverPages({ pages }, found, together) {
    const pagesOf = (/** @type {number[]} */ chunks) => new Set(chunks.map((chunk) => pages[chunk]));
    const [done, holding] = [pagesOf(together), found.map(({ chunks }) => pagesOf(chunks))];
    const spread = [...holding[0]].filter((page) => !done.has(page) && holding.every((some) => some.has(page)));
    // Among equals, the rarest word tells best where on the page to look.
    const worth = (/** @type {number} */ chunk) =>
      found.reduce((sum, { strengths }, index) => sum + (strengths[chunk] ? 1 + 0.5 ** (index + 2) : 0), 0);
    return spread.map((page) => {
      let best = page;
      for (let chunk = page; pages[chunk] === page; chunk++) if (worth(chunk) > worth(best)) best = chunk;
      return best;
    });
  }

  /**
   * @param {IndexSegment} segment
   * @param {ExactQuery} query
   * @returns {Promise<Match[]>}
   */
  async function matches(segment, { words, phrase, names }) {
    const [named, found] = await Promise.all([
      Promise.all(segment.head.hasNames ? names.map((name) => segment.listed("name", name)) : []),
      Promise.all(words.map((word) => lwGrams.find(segment, word))),
    ]);
    found.sort((a, b) => a.chunks.length - b.chunks.length);
    const isSeveral = words.length > 1;
    const together = isSeveral ? found[0].chunks.filter((chunk) => found.every(({ strengths }) => strengths[chunk])) : found[0].chunks;
    const asPhrase = isSeveral && together.length > 0 ? await lwGrams.find(segment, phrase, { isGuess: true }) : found[0];
    const apart = distances(segment, found);
    const weakest = (/** @type {number} */ chunk) =>
      found.reduce((least, { strengths }) => Math.min(least, strengths[chunk] || least), lwGrams.IN_HEADING);
    const { ranks } = segment.constants;
    const parts = () => words.map((word) => [word]);

    /** @type {(chunk: number, tier: number, strength: number, distance?: number) => Match} */
    const match = (chunk, tier, strength, distance = 0) => {
      const [rank, isWhole] = [segment.ranks[chunk], strength > lwGrams.IN_PART];
      const sort = rank <= ranks.doc ? 0 : rank === ranks.listing ? 2 : 1;
      const closeness = sort && distance && stepAmong(DISTANCES, (limit) => distance > limit);
      // Each decimal digit outweighs all that follow it.
      const order = (isWhole ? 0 : 10_000) + sort * 1000 + closeness * 100 + (sort ? SUBJECT_STEPS[strength] : 0) * 10 + rank;
      return { segment, chunk, tier, order, isWhole, words, parts: tier === TIERS.allWords ? parts : undefined };
    };
    const pagesNamed = new Set(named.flat().flatMap(({ chunks }) => chunks));
    const all = Array.from(pagesNamed, (chunk) => match(chunk, TIERS.named, lwGrams.IN_HEADING));
    for (const chunk of together) {
      if (pagesNamed.has(chunk)) continue;
      const strength = asPhrase.strengths[chunk];
      all.push(strength ? match(chunk, TIERS.phrase, strength) : match(chunk, TIERS.allWords, weakest(chunk), apart.get(chunk)));
    }
    for (const chunk of isSeveral ? spreadOverPages(segment, found, together) : []) {
      if (!pagesNamed.has(chunk)) all.push(match(chunk, TIERS.spreadOverPage, weakest(chunk)));
    }
    return all;
  }

  /** @param {Match} match */
  const isExact = ({ tier, isExact }) => isExact ?? (tier >= TIERS.named && tier <= TIERS.spreadOverPage);

  return { TIERS, parse, matches, isExact };
})();
