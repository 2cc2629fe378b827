// Other ways to write what was typed: a slip of a letter, other separators, a wrong character.
/* exported lwNear */
/* global lwText, lwGrams */
"use strict";

const lwNear = (() => {
  const MOST_SPELLINGS = 6;
  const SEPARATORS = ["", "-", " ", ".", "_"];
  /** A name of more pieces than this has too many ways to be written. */
  const MOST_PIECES = 5;
  /** How many words may be run together, and their least letters: almost anything is a row of shorter ones. */
  const [MOST_RUN_TOGETHER, SHORTEST_RUN_TOGETHER] = [3, 3];
  const TIMES_SIGNS = ["x", "×", "倍"];
  const WILDCARD = "\0";

  const backwards = (/** @type {string} */ word) => [...word].reverse().join("");

  /**
   * The site's words that start as `word` does, and those that end so. One slip leaves one of its halves whole.
   * @param {IndexSegment[]} segments
   * @param {string} word
   */
  async function wordsLike(segments, word) {
    const half = Math.floor((word.length - 1) / 2);
    /** @type {(space: "word" | "wordBackwards", start: string) => Promise<string[]>} */
    const starting = async (space, start) =>
      (await Promise.all(segments.map((segment) => segment.listed(space, start, `${start}~`)))).flat().map(({ key }) => key);
    const [forwards, reversed] = await Promise.all([
      starting("word", word.slice(0, half)),
      starting("wordBackwards", backwards(word).slice(0, half)),
    ]);
    return new Set([...forwards, ...reversed.map(backwards)]);
  }

  /**
   * Whether one insertion, deletion, change or swap turns `a` into `b`.
   * @param {string} a
   * @param {string} b
   */
  function isOneSlip(a, b) {
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const [x, y] = [a.slice(at), b.slice(at)];
    return x !== y && (x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1) || x === y[1] + y[0] + y.slice(2));
  }

  /**
   * The site's words that are one slip from a word, or the same but for an English ending.
   * @param {IndexSegment[]} segments
   * @param {string} word
   */
  async function slips(segments, word) {
    if (!/^[a-z]{5,30}$/.test(word)) return [];
    const stem = (/** @type {string} */ text) => text.replace(/(?<=.{4})(?:ations?|ing|ed|es|e|s)$/, "");
    const like = [...(await wordsLike(segments, word))].filter((other) => other.length > 3 && other !== word);
    return like.filter((other) => isOneSlip(word, other) || stem(other) === stem(word)).slice(0, MOST_SPELLINGS);
  }

  /**
   * The ways to part letters that were run together: `llamacpp` may be `llama` and `cpp`.
   * @param {IndexSegment[]} segments
   * @param {string} letters
   */
  async function partings(segments, letters) {
    if (!/^[a-z]{5,30}$/.test(letters)) return [];
    // The longer of the two parts holds one of the halves, so it is among these.
    const like = await wordsLike(segments, letters);
    const ways = Array.from({ length: letters.length - 3 }, (_, index) => [letters.slice(0, index + 2), letters.slice(index + 2)]);
    const known = (/** @type {string[]} */ parts) => parts.reduce((sum, part) => sum + (like.has(part) ? part.length : 0), 0);
    return ways
      .filter((parts) => known(parts) * 2 >= letters.length)
      .sort((a, b) => known(b) - known(a))
      .slice(0, 2);
  }

  /**
   * Letters as a row of the site's words, the longest first: `memorylayer` is `memory` and `layer`.
   * @param {IndexSegment[]} segments
   * @param {string} letters
   * @returns {Promise<string[] | undefined>}
   */
  async function asWords(segments, letters, most = MOST_RUN_TOGETHER) {
    if (letters === "") return [];
    if (most === 0 || letters.length < SHORTEST_RUN_TOGETHER) return undefined;
    const known = new Set(
      (await Promise.all(segments.map((segment) => segment.listed("word", letters.slice(0, SHORTEST_RUN_TOGETHER), letters))))
        .flat()
        .map(({ key }) => key),
    );
    for (let length = letters.length; length >= SHORTEST_RUN_TOGETHER; length--) {
      const rest = known.has(letters.slice(0, length)) && (await asWords(segments, letters.slice(length), most - 1));
      if (rest) return [letters.slice(0, length), ...rest];
    }
    return undefined;
  }

  /**
   * @param {string} piece
   * @param {string | undefined} before
   */
  function formsOf(piece, before) {
    if (TIMES_SIGNS.includes(piece) && /\d$/.test(before ?? "")) return TIMES_SIGNS;
    const plain = piece.replaceAll(",", "");
    return [...new Set([plain, plain.replace(/^\d{4,}/, (digits) => digits.replace(/\B(?=(?:\d{3})+$)/g, ","))])];
  }

  /**
   * How the site writes some pieces in a row. A way is dropped as soon as its start is absent.
   * @param {IndexSegment[]} segments
   * @param {string[]} pieces
   */
  async function joinings(segments, pieces) {
    const present = async (/** @type {string[]} */ texts) => {
      const isHeld = async (/** @type {string} */ text) =>
        (await Promise.all(segments.map((segment) => lwGrams.find(segment, text, { isGuess: true })))).some(
          ({ chunks }) => chunks.length > 0,
        );
      const held = await Promise.all(texts.map(isHeld));
      return texts.filter((_, index) => held[index]).slice(0, MOST_SPELLINGS);
    };
    let ways = formsOf(pieces[0], undefined);
    for (let index = 1; index < pieces.length; index++) {
      const separated = await present(ways.flatMap((way) => SEPARATORS.filter(Boolean).map((separator) => way + separator)));
      const forms = formsOf(pieces[index], pieces[index - 1]);
      ways = [...ways, ...separated].flatMap((way) => forms.map((form) => lwText.normalize(way + form)));
    }
    return present([...new Set(ways)]);
  }

  /**
   * The site's ways to write some words with other separators: `glm5.3` gives `glm-5.3`, and `16200` gives `16,200`.
   * @param {IndexSegment[]} segments
   * @param {string[]} words
   * @param {boolean} mayPart Whether to look for a word that is two run together.
   */
  async function separated(segments, words, mayPart) {
    const pieces = words.flatMap((word) => word.match(/[\d.,]+|[^\d.,]+/g) ?? []);
    if (pieces.length > MOST_PIECES) return [];
    const parted = await Promise.all(pieces.map((piece) => (mayPart ? partings(segments, piece) : [])));
    const readings = [pieces, ...parted.flatMap((ways, index) => ways.map((parts) => pieces.toSpliced(index, 1, ...parts)))];
    const worthTrying = readings.filter((reading) => reading.length > 1 || formsOf(reading[0], undefined).length > 1);
    return [...new Set((await Promise.all(worthTrying.map((reading) => joinings(segments, reading)))).flat())];
  }

  /**
   * A Chinese word with each character in turn left open.
   * @param {string} word
   */
  function withOneWrong(word) {
    const characters = [...word];
    return characters.map((_, wrong) => ({
      text: characters
        .with(wrong, WILDCARD)
        .join("")
        .replace(/^\0|\0$/, ""),
      pattern: new RegExp(characters.with(wrong, wrong % (characters.length - 1) ? "." : "\\p{sc=Han}?").join(""), "gu"),
    }));
  }

  return { slips, asWords, separated, withOneWrong, WILDCARD };
})();
