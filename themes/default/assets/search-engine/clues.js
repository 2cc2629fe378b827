// Turns the terms of a question into clues: texts to look for, each of which vouches for part of it.
//
// Chinese is not cut into words beforehand, since a wrong cut loses the answer. Every two neighbouring
// characters are a clue instead, so each chunk cuts the question in the way that suits it:
//
//   Question   GLM5.3容量规化
//   Units      glm5.3 | 容 | 量 | 规 | 化
//   Clues      `glm5.3`, `glm-5.3`; `容量`, `量规`, `规化`
/* exported lwClues */
/* global lwGrams, lwNear, lwQuestion, lwSynonyms, lwText */
"use strict";

/**
 * @typedef {object} Unit A word, a quoted phrase, or one Han character.
 * @property {string} text
 * @property {number} start Where it stands in the normalised query.
 * @property {Term} term
 * @property {number} share How much of the question it is. A plain word is 1.
 *
 * @typedef {object} Clue
 * @property {string} text
 * @property {RegExp} [pattern] What to highlight, where `text` leaves a character open.
 * @property {Unit[]} units Those that it vouches for.
 * @property {number} trust 1 for what was typed, and less for a guess.
 * @property {number} trustInPart What is left of that where it is only part of a word.
 * @property {Occurrences[]} found For each segment.
 * @property {number} chunkCount In all segments.
 */

const lwClues = (() => {
  const SHARES = { word: 1, name: 2, han: 0.5, slight: 0.15 };
  const TRUST = { typed: 1, synonym: 0.95, separators: 0.95, wrongCharacter: 0.9, slip: 0.75, part: 0.6 };
  /** A word that fewer chunks hold may be written otherwise on the site. */
  const RARE_CHUNKS = 10;
  /** A shorter word lies inside too many others: `cake` is not `Mooncake`. */
  const SHORTEST_PART = 5;
  /** They bound what a pasted paragraph loads. */
  const [MOST_UNITS, MOST_GUESSED_WORDS] = [40, 3];

  /**
   * @param {Term[]} terms
   * @returns {Unit[]}
   */
  function unitsOf(terms) {
    const units = terms.flatMap((term) => {
      if (term.kind !== "han")
        return [
          {
            text: term.text,
            start: term.start,
            term,
            share: term.isName ? SHARES.name : term.text.length > 1 ? SHARES.word : SHARES.slight,
          },
        ];
      const characters = [...term.text.matchAll(/./gu)];
      return characters.map(({ 0: text, index }) => ({
        text,
        start: term.start + index,
        term,
        share: lwQuestion.isSlight(text) ? SHARES.slight : SHARES.han,
      }));
    });
    return units.slice(0, MOST_UNITS);
  }

  /**
   * @param {IndexSegment[]} segments
   * @param {string} text
   * @param {Unit[]} units
   * @param {number} trust
   * @returns {Promise<Clue>}
   */
  async function lookUp(segments, text, units, trust) {
    const isQuoted = units[0].term.kind === "quoted";
    const wildcard = text.includes(lwNear.WILDCARD) ? lwNear.WILDCARD : undefined;
    const found = await Promise.all(segments.map((segment) => lwGrams.find(segment, text, { isGuess: !isQuoted, wildcard })));
    const mayBePart = trust === TRUST.typed && text.length >= SHORTEST_PART;
    const trustInPart = isQuoted ? trust : mayBePart ? TRUST.part : 0;
    const counted = found.map(({ chunks, strengths }) =>
      trustInPart ? chunks : chunks.filter((chunk) => strengths[chunk] > lwGrams.IN_PART),
    );
    return {
      text,
      units,
      trust,
      trustInPart,
      found: found.map((one, index) => ({ ...one, chunks: counted[index] })),
      chunkCount: counted.flat().length,
    };
  }

  /**
   * Whether the site writes a word with a capital after its first letter, as `HelixML` or `TGI`.
   * @param {IndexSegment[]} segments
   * @param {Clue} clue
   */
  async function isWrittenAsName(segments, { text: word, found }) {
    const order = found.findIndex(({ chunks }) => chunks.length > 0);
    const { passages } = await segments[order].read(found[order].chunks[0]);
    return (
      word.length > 2 &&
      passages.some(({ text }) => lwText.locate(text, [word]).some(([start, end]) => /[A-Z]/.test(text.slice(start + 1, end))))
    );
  }

  /**
   * What was typed: each word, and each pair of Han characters.
   * @param {IndexSegment[]} segments
   * @param {Unit[]} units
   */
  async function typed(segments, units) {
    const groups = units.flatMap((unit, index) => {
      if (unit.text === unit.term.text) return [[unit]];
      return units[index + 1]?.term === unit.term ? [[unit, units[index + 1]]] : [];
    });
    const clues = await Promise.all(groups.map((group) => lookUp(segments, group.map(({ text }) => text).join(""), group, TRUST.typed)));
    const plain = clues.filter(({ units: [unit] }) => unit.share === SHARES.word).sort((a, b) => a.chunkCount - b.chunkCount);
    // Whether a word is a name matters most when it is all that the site has of the question.
    for (const clue of plain[0]?.chunkCount === 0 ? plain.filter(({ chunkCount }) => chunkCount > 0).slice(0, MOST_GUESSED_WORDS) : []) {
      if (await isWrittenAsName(segments, clue)) clue.units[0].share = SHARES.name;
    }
    return clues;
  }

  /**
   * Words that only a separator parts, as in `prefix-caching`; or the two that are all of the query.
   * @param {string} text
   * @param {Unit[]} units
   */
  function compounds(text, units) {
    /** @type {Unit[][]} */
    const runs = [];
    for (const [index, unit] of units.entries()) {
      const before = units[index - 1];
      const between = before?.term.kind === "word" ? text.slice(before.start + before.text.length, unit.start) : "";
      if (unit.term.kind !== "word") continue;
      if (/^[-._/]$/.test(between) || (between === " " && (units.length === 2 || /^\d/.test(unit.text)))) runs[runs.length - 1].push(unit);
      else runs.push([unit]);
    }
    return runs.filter((run) => run.length > 1);
  }

  /**
   * Other ways to write the rare words, the compounds and the terms that have synonyms.
   * @param {IndexSegment[]} segments
   * @param {string} text The normalised query.
   * @param {Unit[]} units
   * @param {Clue[]} clues Those that were typed.
   * @param {string[][]} synonyms
   */
  async function respelt(segments, text, units, clues, synonyms) {
    /** @type {(texts: string[], units: Unit[], trust: number) => Promise<Clue[]>} */
    const lookUpAll = (texts, units, trust) => Promise.all(texts.map((text) => lookUp(segments, text, units, trust)));
    const rare = clues.filter(({ units: [{ term }], chunkCount }) => term.kind === "word" && chunkCount < RARE_CHUNKS);
    rare.sort((a, b) => a.chunkCount - b.chunkCount);
    const ofWords = rare.slice(0, MOST_GUESSED_WORDS).flatMap(({ text, units }) => [
      lwNear.slips(segments, text).then((texts) => lookUpAll(texts, units, TRUST.slip)),
      lwNear.separated(segments, [text], true).then((texts) =>
        lookUpAll(
          texts.filter((other) => other !== text),
          units,
          TRUST.separators,
        ),
      ),
    ]);
    const ofCompounds = compounds(text, units)
      .slice(0, MOST_GUESSED_WORDS)
      .map(async (run) => {
        const words = run.map(({ text }) => text);
        return lookUpAll(await lwNear.separated(segments, words, false), run, TRUST.typed);
      });
    const ofSynonyms = lwSynonyms.within(synonyms, text).map(({ start, end, others }) => {
      const named = units.filter((unit) => unit.start >= start && unit.start < end && unit.term.kind !== "quoted");
      return lookUpAll(named.length > 0 ? others : [], named, TRUST.synonym);
    });
    return (await Promise.all([...ofWords, ...ofCompounds, ...ofSynonyms])).flat();
  }

  /**
   * The only Chinese word of a query, with one wrong character.
   * @param {IndexSegment[]} segments
   * @param {Unit[]} units
   */
  function miswritten(segments, units) {
    const han = units.filter(({ term }) => term.kind === "han");
    const isOneWord = han.length >= 3 && han.length <= 6 && han.every(({ term }) => term === han[0].term);
    const ways = isOneWord ? lwNear.withOneWrong(han.map(({ text }) => text).join("")) : [];
    return Promise.all(ways.map(async ({ text, pattern }) => ({ ...(await lookUp(segments, text, han, TRUST.wrongCharacter)), pattern })));
  }

  return { unitsOf, typed, respelt, miswritten, SHARES };
})();
