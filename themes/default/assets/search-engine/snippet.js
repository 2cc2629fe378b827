// Cuts a snippet from a passage, around the words that were sought.
/* exported lwSnippet */
/* global lwText */
"use strict";

const lwSnippet = (() => {
  const [BEFORE, LENGTH] = [30, 130];
  /** A longer word or number is a hash, and may be cut. */
  const LONGEST_WORD = 20;

  /** @type {Record<string, string[]>} As `Sense::signs` has them: `~~900~~ 450` is not `900 450`. */
  const SIGNS = { s: ["~~", "~~"], r: ["^", ""] };

  const oneLine = (/** @type {string} */ text) => text.replace(/[\s\ufffc]+/g, " ");

  /**
   * With `…` for each run of filler, but for one that holds the only match.
   * @param {QuotedPassage} passage
   * @param {string[]} words
   * @returns {QuotedPassage}
   */
  function withoutFiller(passage, words) {
    const { text, senses, filler } = passage;
    if (filler.length === 0) return passage;
    const overlaps = (/** @type {Span} */ a, /** @type {Span} */ b) => a[0] < b[1] && b[0] < a[1];
    const needed = words.flatMap((word) => {
      const spans = lwText.locate(text, [word]);
      return spans.every((span) => filler.some((run) => overlaps(span, run))) ? spans.slice(0, 1) : [];
    });
    const dropped = filler.filter((run) => !needed.some((span) => overlaps(span, run)));
    const elided = (/** @type {string} */ whole) =>
      dropped.reduceRight((kept, [start, end]) => `${kept.slice(0, start)}…${kept.slice(end)}`, whole);
    return { ...passage, text: elided(text), senses: elided(senses), filler: [] };
  }

  /**
   * The stretch of a text that holds the most different words.
   * @param {string} text
   * @param {string[]} words
   * @returns {Span}
   */
  function bestStretch(text, words) {
    const spans = lwText.locate(text, words);
    let [[from, to] = [0, 0], most] = [spans[0], 0];
    for (const [index, [start, end]] of spans.entries()) {
      const near = spans.slice(index, index + LENGTH).filter(([, last]) => last <= Math.max(end, start + LENGTH - BEFORE));
      const letters = [...new Set(near.map((span) => text.slice(...span).toLowerCase()))].join("").length;
      if (letters > most) [from, to, most] = [start, end, letters];
    }
    const start = Math.max(0, Math.min(from - BEFORE, text.length - LENGTH));
    return [outwards(text, start, -1), outwards(text, Math.max(start + LENGTH, to), 1)];
  }

  /**
   * Moves a cut out of a character, a word or a number, so that `16,200` is never quoted as `200`.
   * @param {string} text
   * @param {number} cut
   * @param {1 | -1} step
   */
  function outwards(text, cut, step) {
    const isInNumber = (/** @type {number} */ at) => {
      const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
      return /\d$/.test(before) ? /^[.,]?\d/.test(after) : /\d[.,]$/.test(before) && /^\d/.test(after);
    };
    let at = cut;
    while (Math.abs(at - cut) < LONGEST_WORD && (isInNumber(at) || /^\w\w$/.test(text.slice(at - 1, at + 1)))) at += step;
    return /[\udc00-\udfff]/.test(text[at] ?? "") ? at + step : at;
  }

  /**
   * A stretch of a passage on one line, with its signs, and where `words` stand in that.
   * @param {QuotedPassage} passage
   * @param {Span} stretch
   * @param {string[]} words
   */
  function quote({ text, senses }, [start, end], words) {
    let [bare, snippet] = ["", start > 0 ? "…" : ""];
    /** @type {number[]} For each unit of `bare`, its place in the snippet. */
    const places = [];
    for (const { 0: run, index } of senses.slice(start, end).matchAll(/(.)\1*/g)) {
      const [opening, closing] = SIGNS[run[0]] ?? ["", ""];
      const written = oneLine(text.slice(start + index, start + index + run.length));
      for (let unit = 0; unit < written.length; unit++) places.push(snippet.length + opening.length + unit);
      bare += written;
      snippet += opening + written + closing;
    }
    const marks = lwText.locate(bare, words).map(([from, to]) => /** @type {Span} */ ([places[from], places[to - 1] + 1]));
    return { snippet: end < text.length ? `${snippet}…` : snippet, marks };
  }

  return {
    withoutFiller,

    /**
     * @param {QuotedPassage} passage
     * @param {string[]} shown What the snippet should hold.
     * @param {string[]} marked
     */
    cut(passage, shown, marked) {
      const telling = withoutFiller(passage, shown);
      return quote(telling, bestStretch(telling.text, shown), marked);
    },

    /**
     * @param {QuotedPassage} passage
     * @param {string[]} shown What stays even if it is filler.
     */
    whole(passage, shown) {
      const telling = withoutFiller(passage, shown);
      return quote(telling, [0, telling.text.length], []).snippet;
    },
  };
})();
