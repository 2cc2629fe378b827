// The loose reading of a query: ranks chunks by the rare words of the question that they hold together.
//
// A unit weighs more the fewer chunks hold it. A chunk scores the weights of the units that its
// clues vouch for: in full within its best stretch of about a passage, and in part elsewhere.
/* exported lwLoose */
/* global lwClues, lwExact, lwGrams, lwNear, lwQuestion, lwShard */
"use strict";

const lwLoose = (() => {
  /**
   * @typedef {{segment: IndexSegment, order: number, chunk: number, clues: Clue[], score: number}} Candidate `order` numbers its segment.
   * @typedef {Map<Unit, number>} Weights A unit that the site lacks has none.
   */

  /** In characters. */
  const STRETCH = 120;
  const OUTSIDE_STRETCH = 0.6;
  /** How much a word counts against a chunk that lacks it, if the site has it elsewhere. */
  const LACKED = 0.6;
  /** A chunk that scores less than this share of the best is no answer. */
  const LEAST_OF_BEST = 0.55;
  /** Only so many are scored by where their words stand. */
  const MOST_SCORED_CLOSELY = 400;
  /** With this many chunks that hold every word, those that hold only some are noise. */
  const ENOUGH_COMPLETE = 30;
  const BONUSES = { phrase: 0.04, title: 0.12, doc: 0.08, heading: 0.04, listing: -0.2 };

  /** @type {<T>(values: T[], of: (value: T) => number) => number} */
  const sum = (values, of) => values.reduce((total, value) => total + of(value), 0);

  /**
   * A Han character goes by the commoner of its two pairs, since the rarer mostly straddles two words.
   * @param {Clue[]} clues
   * @param {number} chunkCount Of the whole site.
   * @returns {Weights}
   */
  function weigh(clues, chunkCount) {
    const weights = new Map();
    const byPreference = clues.filter((clue) => clue.chunkCount > 0).sort((a, b) => b.trust - a.trust || b.chunkCount - a.chunkCount);
    for (const clue of byPreference) {
      const rarity = Math.log(1 + chunkCount / clue.chunkCount);
      for (const unit of clue.units) if (!weights.has(unit)) weights.set(unit, rarity * Math.min(unit.share, 1));
    }
    return weights;
  }

  const isName = (/** @type {Unit} */ unit) => unit.share === lwClues.SHARES.name;

  /** @type {(clue: Clue, candidate: Candidate) => number} */
  const trustIn = (clue, { order, chunk }) => (clue.found[order].strengths[chunk] > lwGrams.IN_PART ? clue.trust : clue.trustInPart);

  /**
   * How far some of a chunk's clues vouch for a unit.
   * @type {(unit: Unit, clues: Clue[], candidate: Candidate) => number}
   */
  const vouched = (unit, clues, candidate) =>
    clues.reduce((most, clue) => (clue.units.includes(unit) ? Math.max(most, trustIn(clue, candidate)) : most), 0);

  /**
   * Each chunk that holds any clue and might hold enough.
   * @param {IndexSegment[]} segments
   * @param {Clue[]} clues
   * @param {number} leastShare
   */
  function candidates(segments, clues, leastShare) {
    return segments.flatMap((segment, order) => {
      const shares = new Float32Array(segment.chunkCount);
      for (const { found, units } of clues) {
        const share = sum(units, (unit) => unit.share);
        for (const chunk of found[order].chunks) shares[chunk] += share;
      }
      /** @type {Candidate[]} */
      const found = [];
      for (let chunk = 0; chunk < shares.length; chunk++) {
        if (shares[chunk] === 0 || shares[chunk] < leastShare) continue;
        const candidate = { segment, order, chunk, clues, score: 0 };
        found.push({ ...candidate, clues: clues.filter((clue) => clue.found[order].strengths[chunk] && trustIn(clue, candidate)) });
      }
      return found;
    });
  }

  /**
   * @param {Candidate} candidate
   * @param {Unit[]} units
   */
  const holdsAll = (candidate, units) =>
    units.every((unit) => unit.share <= lwClues.SHARES.slight || vouched(unit, candidate.clues, candidate) > 0);

  /**
   * Whether a chunk holds every name in the question, or more of it than it lacks.
   * One plain word is too little if the site lacks another.
   * @param {Candidate} candidate
   * @param {Unit[]} units
   * @param {Weights} weights
   */
  function holdsEnough(candidate, units, weights) {
    const lacked = units.filter((unit) => vouched(unit, candidate.clues, candidate) === 0);
    if (lacked.some(({ term }) => term.kind === "quoted")) return false;
    if (units.some(isName) && !lacked.some(isName)) return true;
    const held = sum(units, (unit) => unit.share * vouched(unit, candidate.clues, candidate));
    const isForeign = lacked.some((unit) => !weights.has(unit) && unit.share > lwClues.SHARES.slight);
    return held > sum(lacked, (unit) => unit.share * (weights.has(unit) ? LACKED : 1)) && (held > lwClues.SHARES.word || !isForeign);
  }

  /**
   * The sets of clues that stand within one stretch of a chunk. One whose positions are unknown is in all.
   * @param {Candidate} candidate
   */
  function stretches({ segment, order, chunk, clues }) {
    const [start, end] = [segment.startOf(chunk), segment.startOf(chunk + 1)];
    const placed = clues.flatMap((clue) => {
      const positions = clue.found[order].positions ?? [];
      const [first, last] = [start, end].map((bound) => lwShard.countWhile(positions.length, (index) => positions[index] < bound));
      return positions.slice(first, last).map((position) => ({ position, clue }));
    });
    placed.sort((a, b) => a.position - b.position);
    const anywhere = clues.filter((clue) => !clue.found[order].positions);
    const from = (/** @type {number} */ first) => {
      const within = new Set(anywhere);
      for (let at = first; placed[at]?.position < placed[first].position + STRETCH; at++) within.add(placed[at].clue);
      return [...within];
    };
    return [anywhere, ...placed.map((_, first) => from(first))];
  }

  /**
   * @param {Candidate} candidate
   * @param {Weights} weights
   * @param {Clue[][]} within Its stretches.
   */
  function score(candidate, weights, within) {
    const { segment, order, chunk, clues } = candidate;
    const worth = (/** @type {Clue[]} */ some) => {
      let total = 0;
      for (const [unit, weight] of weights) total += weight * vouched(unit, some, candidate);
      // Clues that span several units show that those stand side by side.
      return total * (1 + BONUSES.phrase * sum(some, (clue) => (clue.units.length > 1 ? clue.trust : 0)));
    };
    const { ranks } = segment.constants;
    const rank = segment.ranks[chunk];
    const inHeading = clues.filter((clue) => clue.found[order].strengths[chunk] === lwGrams.IN_HEADING).length / clues.length;
    const bonus =
      rank <= ranks.title
        ? BONUSES.title
        : rank === ranks.listing
          ? BONUSES.listing
          : BONUSES.heading * inHeading + (rank === ranks.doc ? BONUSES.doc : 0);
    const closest = within.reduce((most, some) => Math.max(most, worth(some)), 0);
    // A hundredth for each rank, so that it only parts equals.
    return (OUTSIDE_STRETCH * worth(clues) + (1 - OUTSIDE_STRETCH) * closest) * (1 + bonus - rank / 100);
  }

  /**
   * The question's words, with Chinese cut where the best chunk cuts it.
   * @param {Unit[]} units
   * @param {Clue[]} clues Those of that chunk.
   * @param {Weights} weights
   */
  function wordsOf(units, clues, weights) {
    const isHeld = (/** @type {Unit} */ unit) => clues.some((clue) => clue.units.includes(unit));
    /** @type {Unit[][]} */
    const words = [];
    for (const [index, unit] of units.entries()) {
      const before = units[index - 1];
      const isJoined = clues.some((clue) => clue.units.includes(before) && clue.units.includes(unit));
      if (before?.term === unit.term && (isJoined || (!isHeld(before) && !isHeld(unit)))) words[words.length - 1].push(unit);
      else words.push([unit]);
    }
    const telling = words.filter((word) => word.length > 1 || isHeld(word[0]) || word[0].share > lwClues.SHARES.slight);
    const spell = (/** @type {Unit[][]} */ some) => [...new Set(some.map((word) => word.map(({ text }) => text).join("")))];
    return { words: spell(telling), missing: spell(telling.filter((word) => !word.some((unit) => weights.has(unit)))) };
  }

  /**
   * @param {IndexSegment[]} segments
   * @param {string} typed
   * @param {boolean} hasExact Whether the exact reading found anything. A hit must then hold every word.
   * @param {(match: {segment: IndexSegment, chunk: number}) => boolean} passes The filters.
   * @param {string[][]} synonyms
   * @returns {Promise<{matches: Match[], words: string[], missing: string[]}>}
   */
  async function read(segments, typed, hasExact, passes, synonyms) {
    const { text, terms } = lwQuestion.parse(typed);
    const units = lwClues.unitsOf(terms);
    // A run of Han that the site has as typed is a phrase, whose pairs apart mean little.
    const isOneWord = terms.length === 1 && terms[0].kind === "han" && terms[0].text === text;
    if (terms.every(({ kind }) => kind === "quoted") || (hasExact && isOneWord)) return { matches: [], words: [], missing: [] };

    const clues = await lwClues.typed(segments, units);
    clues.push(...(await lwClues.respelt(segments, text, units, clues, synonyms)));
    const wholeShare = sum(units, (unit) => (unit.share > lwClues.SHARES.slight ? unit.share : 0));
    const nameShare = sum(units.filter(isName), (unit) => unit.share) || Infinity;
    const leastShare = hasExact ? wholeShare : Math.min(nameShare, (wholeShare * LACKED) / (1 + LACKED));
    let found = candidates(segments, clues, leastShare);
    if (!hasExact && !found.some((candidate) => holdsAll(candidate, units))) {
      clues.push(...(await lwClues.miswritten(segments, units)));
      found = candidates(segments, clues, leastShare);
    }
    const weights = weigh(
      clues,
      sum(segments, (segment) => segment.chunkCount),
    );
    found = found.filter((candidate) => holdsEnough(candidate, units, weights));
    const complete = found.filter((candidate) => holdsAll(candidate, units));
    if (hasExact || complete.length >= ENOUGH_COMPLETE) found = complete;

    const byScore = (/** @type {Candidate} */ a, /** @type {Candidate} */ b) => b.score - a.score || a.order - b.order || b.chunk - a.chunk;
    for (const candidate of found) candidate.score = score(candidate, weights, []);
    const best = found.sort(byScore)[0];
    // The bar is the same with any filter, so that what a filter hides can be counted.
    found = found.filter((candidate) => hasExact || candidate.score >= best.score * LEAST_OF_BEST);
    const closelyScored = found.filter(passes).slice(0, MOST_SCORED_CLOSELY);
    for (const candidate of closelyScored) candidate.score = score(candidate, weights, stretches(candidate));

    const telling = units.filter((unit) => weights.has(unit) && unit.share > lwClues.SHARES.slight);
    const matches = found.map(({ segment, chunk, clues, score }) => {
      const words = clues.map(({ text, pattern }) => pattern ?? text);
      const parts = () => telling.map((unit) => clues.filter((clue) => clue.units.includes(unit)).map(({ text }) => text));
      return { segment, chunk, tier: lwExact.TIERS.loose, order: -score, isWhole: true, words, parts };
    });
    return { matches, ...wordsOf(units, closelyScored.sort(byScore)[0]?.clues ?? [], weights) };
  }

  /**
   * The rows of words that one may be run together from: as its capitals mark them, and as the site's words fit.
   * @param {IndexSegment[]} segments
   * @param {string} written
   */
  async function partingsOf(segments, written) {
    const ways = [written.split(/(?<=[a-z\d]{2})(?=[A-Z]\w\w)/), (await lwNear.asWords(segments, written.toLowerCase())) ?? []];
    return ways.filter((words) => words.length > 1).map((words) => words.join(" "));
  }

  /**
   * As `read`, but a word that the site lacks may be several typed without their spaces.
   * @type {typeof read}
   */
  async function matches(segments, typed, hasExact, passes, synonyms) {
    const asTyped = await read(segments, typed, hasExact, passes, synonyms);
    const [longest] = asTyped.missing.filter((word) => /^[a-z][a-z\d]*$/.test(word)).sort((a, b) => b.length - a.length);
    if (!longest || hasExact) return asTyped;
    const [written] = typed.match(new RegExp(longest, "i")) ?? [longest];
    for (const words of await partingsOf(segments, written)) {
      const parted = await read(segments, typed.replace(written, words), true, passes, synonyms);
      if (parted.matches.length > 0) return parted;
    }
    return asTyped;
  }

  return { matches };
})();
