// Finds any substring in a segment, by the grams of src/publish/search/grams.rs.
//
// `kv容量规划` is covered by the grams `kv`, `容量` and `规划`, at 0, 2 and 4. Each gram's positions
// are moved back by that much, and the text stands where all three agree.
/* exported lwGrams */
/* global lwShard */
"use strict";

/**
 * @typedef {object} Occurrences
 * @property {number[]} chunks Those that hold the text.
 * @property {Uint8Array} strengths For every chunk: 0, `IN_PART`, one more than the times that it holds the text whole, or `IN_HEADING`.
 * @property {number[]} [positions] Rising. A summary has none.
 */

const lwGrams = (() => {
  /**
   * @typedef {object} Gram
   * @property {string} text
   * @property {number} offset In the query, in characters.
   * @property {boolean} isOpen Whether the query ends within it, so that it is the start of many.
   * @typedef {Uint32Array<ArrayBuffer>} Places Each is twice a position, and one more if it is only part of a word.
   */
  const [IN_PART, IN_HEADING] = [1, 255];
  /** Grams are loaded this many at a time at first, since two seldom agree on a text that is absent. */
  const FIRST_WAVE = 2;

  const isLetter = (/** @type {string | undefined} */ character) => character !== undefined && /^[a-z0-9]$/.test(character);

  /**
   * Each gram that the index must have where it has `characters`.
   * @param {string[]} characters
   * @param {number} gramBytes
   */
  function gramsOf(characters, gramBytes) {
    /** @type {(Gram & {end: number})[]} */
    const grams = [];
    const add = (/** @type {number} */ offset, /** @type {number} */ end) =>
      grams.push({ text: characters.slice(offset, end).join(""), offset, end, isOpen: end > characters.length });
    for (let at = 0; at < characters.length;) {
      let wordEnd = at;
      while (isLetter(characters[wordEnd])) wordEnd++;
      if (wordEnd > at) {
        const end = characters[wordEnd] > "\x7f" ? wordEnd : wordEnd + 1;
        const starts = wordEnd - at >= gramBytes ? wordEnd : at + 1;
        for (let start = at; start < starts; start++) add(start, Math.min(end, start + gramBytes));
      } else if (characters[at] !== " ") {
        add(at, at + 2);
      }
      at = Math.max(wordEnd, at + 1);
    }
    return grams;
  }

  /**
   * The fewest grams that cover every character.
   * @param {string} text
   * @param {number} gramBytes
   */
  function cover(text, gramBytes) {
    const characters = [...text];
    const grams = gramsOf(characters, gramBytes);
    let index = 0;
    const chosen = [grams[index]];
    while (grams[index].end < characters.length) {
      const covered = grams[index++].end;
      while (grams[index].end < characters.length && grams[index + 1].offset <= covered) index++;
      chosen.push(grams[index]);
    }
    return chosen;
  }

  /**
   * @param {IndexSegment} segment
   * @param {Gram} gram
   * @returns {[Bytes, Bytes]}
   */
  function rangeOf({ constants: { kinds } }, { text, isOpen }) {
    const key = lwShard.bytesOf(text);
    return [key + String.fromCharCode(kinds.positions), key + (isOpen ? "\xff" : String.fromCharCode(kinds.insideWord))];
  }

  /**
   * The grams of the common words that a query's first gram may start inside. The index does not list those places.
   * @param {IndexSegment} segment
   * @param {Gram} gram
   * @returns {Gram[]}
   */
  function withinCommonWords({ commonWords }, { text, isOpen }) {
    const word = text.match(/^[a-z0-9]+/)?.[0];
    const grams = [];
    for (const common of word ? commonWords : []) {
      for (let at = common.indexOf(word ?? "", 1); at > 0; at = common.indexOf(word ?? "", at + 1)) {
        if (isOpen || common.slice(at) === word) grams.push({ text: isOpen ? common : common.slice(0, at) + text, offset: -at, isOpen });
      }
    }
    return grams;
  }

  /**
   * Where the query starts, if any of some grams stands at its offset.
   * @param {IndexSegment} segment
   * @param {Gram[]} grams
   * @returns {Promise<Places>}
   */
  async function placesOf(segment, grams) {
    const { kinds } = segment.constants;
    const scans = await Promise.all(grams.map((gram) => segment.scan(...rangeOf(segment, gram))));
    const places = [];
    for (const [index, { text, offset, isOpen }] of grams.entries()) {
      for (const { key, kind, list } of scans[index].filter(({ kind }) => kind >= kinds.positions)) {
        const startsInside = offset < 0 || (offset === 0 && kind === kinds.insideWord);
        const endsInside = isOpen && isLetter(text[0]) && isLetter(key[text.length]);
        const part = Number(startsInside || endsInside);
        for (const position of lwShard.unpack(list)) if (position >= offset) places.push((position - offset) * 2 + part);
      }
    }
    return new Uint32Array(places).sort();
  }

  /**
   * @param {Places} left
   * @param {Places} right
   */
  function intersect(left, right) {
    const both = [];
    for (let [l, r] = [0, 0]; l < left.length && r < right.length;) {
      const ahead = (left[l] >>> 1) - (right[r] >>> 1);
      if (ahead === 0) both.push(left[l] | right[r]);
      if (ahead <= 0) l++;
      if (ahead >= 0) r++;
    }
    return new Uint32Array(both);
  }

  /**
   * @typedef {object} FindOptions
   * @property {boolean} [isGuess] Gives up on the insides of common words, and on a gram that costs too much.
   * @property {string} [wildcard] A character of the text that stands for any.
   */
  const MOST_SHARDS_FOR_GUESS = 4;

  /**
   * @param {IndexSegment} segment
   * @param {string} text
   * @param {FindOptions} options
   * @returns {Promise<Places>}
   */
  async function locate(segment, text, { isGuess, wildcard }) {
    /** @type {Gram[]} */
    const grams = [];
    let start = 0;
    for (const piece of wildcard ? text.split(wildcard) : [text]) {
      if (piece) grams.push(...cover(piece, segment.constants.gramBytes).map((gram) => ({ ...gram, offset: start + gram.offset })));
      start += [...piece].length + 1;
    }
    const steps = grams.map((gram) => {
      const alternatives = gram.offset === 0 && !isGuess ? [gram, ...withinCommonWords(segment, gram)] : [gram];
      return { alternatives, cost: new Set(alternatives.flatMap((one) => segment.shardsOf(...rangeOf(segment, one)))).size };
    });
    steps.sort((a, b) => a.cost - b.cost);
    /** @type {Places | undefined} */
    let places;
    for (let wave = isGuess ? 1 : FIRST_WAVE; steps.length > 0 && places?.length !== 0; wave *= 2) {
      const next = steps.splice(0, wave);
      if (isGuess && next.some(({ cost }) => cost > MOST_SHARDS_FOR_GUESS)) return new Uint32Array();
      for (const more of await Promise.all(next.map(({ alternatives }) => placesOf(segment, alternatives)))) {
        places = places ? intersect(places, more) : more;
      }
    }
    return places ?? new Uint32Array();
  }

  /**
   * @param {IndexSegment} segment
   * @param {Places} places
   * @returns {Occurrences}
   */
  function tally(segment, places) {
    const { firstSlots, constants } = segment;
    const [strengths, chunks, positions] = [new Uint8Array(segment.chunkCount), /** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    let chunk = 0;
    for (const place of places) {
      const position = place >>> 1;
      while (firstSlots[chunk + 1] * constants.slot <= position) chunk++;
      if (strengths[chunk] === 0) strengths[chunk] = IN_PART;
      if (chunks.at(-1) !== chunk) chunks.push(chunk);
      positions.push(position);
      if (place & 1 || strengths[chunk] >= IN_HEADING - 1) continue;
      strengths[chunk] = position - firstSlots[chunk] * constants.slot < constants.headingRoom ? IN_HEADING : strengths[chunk] + 1;
    }
    return { chunks, strengths, positions };
  }

  /**
   * @param {IndexSegment} segment
   * @param {string} text
   * @returns {Promise<Occurrences | undefined>} Nothing for a text that is too rare to have a summary.
   */
  async function summaryOf(segment, text) {
    const { kinds, repeated } = segment.constants;
    const [low, high] = [kinds.inPart, kinds.inHeading].map((kind) => lwShard.bytesOf(text) + String.fromCharCode(kind));
    const records = await segment.scan(low, high);
    if (records.length === 0) return undefined;
    const strengthOf = { [kinds.inPart]: IN_PART, [kinds.inPassing]: 2, [kinds.repeated]: 1 + repeated, [kinds.inHeading]: IN_HEADING };
    const [strengths, chunks] = [new Uint8Array(segment.chunkCount), /** @type {number[]} */ ([])];
    for (const { kind, list } of records) {
      for (const chunk of lwShard.unpack(list)) {
        strengths[chunk] = strengthOf[kind];
        chunks.push(chunk);
      }
    }
    return { chunks, strengths };
  }

  /**
   * @param {IndexSegment} segment
   * @param {string} text Normalised, and not empty.
   * @param {FindOptions} [options]
   */
  async function find(segment, text, options = {}) {
    const isOneGram = !options.wildcard && cover(text, segment.constants.gramBytes).length === 1;
    return (isOneGram && (await summaryOf(segment, text))) || tally(segment, await locate(segment, text, options));
  }

  return { find, IN_PART, IN_HEADING };
})();
