// Folds text as the index does (src/publish/search/normalize.rs), and finds words in text as written.
/* exported lwText */
"use strict";

/** @typedef {[start: number, end: number]} Span */

const lwText = (() => {
  const SPACE = /[\s\p{Cc}\ufffc]/u;
  const CJK = /[\u2e80-\u30ff\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\u{20000}-\u{3ffff}]/u;

  /** The stroke that makes `≠` of `=` is no accent. */
  const ACCENT = /[\u0300-\u0337\u0339-\u036f]/;
  /** @type {Record<string, string>} Letters that Unicode does not take apart. */
  const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i" };

  /** Han characters or ASCII, which need no tables, or else any one character. */
  const RUN = /([\u4e00-\u9fff]+)|([!-~]+)|[^]/gu;

  /** @type {Map<string, {part: string, isSpace: boolean, isCjk: boolean}[]>} */
  const folded = new Map();

  /** @type {Map<string, string>} As much of the table of traditional characters as has been needed. */
  const simplified = new Map();

  /** @param {string} pairs Each traditional character, followed by its simplified form. */
  function learn(pairs) {
    for (let at = 0; at < pairs.length; at += 2) simplified.set(pairs[at], pairs[at + 1]);
  }

  /** @param {string} character */
  function fold(character) {
    let parts = folded.get(character);
    if (!parts) {
      const lower = [...character.normalize("NFKD")].flatMap((part) => [...part.toLowerCase()]);
      const plain = lower.filter((part) => !ACCENT.test(part)).map((part) => PLAIN[part] ?? part);
      parts = plain.map((part) => ({ part, isSpace: SPACE.test(part), isCjk: CJK.test(part) }));
      folded.set(character, parts);
    }
    return parts;
  }

  /**
   * @param {string} text
   * @param {number[]} [origins] Filled with the offset in `text` that each unit of the result comes from.
   */
  function normalize(text, origins) {
    let result = "";
    let offset = 0;
    let afterSpace = false;
    let afterCjk = false;
    for (const [run, han, letters] of text.matchAll(RUN)) {
      for (const { part, isSpace, isCjk } of han || letters ? [{ part: run.toLowerCase(), isSpace: false, isCjk: !letters }] : fold(run)) {
        if (!isSpace) {
          result += afterSpace && result && afterCjk === isCjk ? ` ${part}` : part;
          // The units of a run stay one for one; those of a folded character all come from it.
          while (origins && origins.length < result.length)
            origins.push(offset + (han || letters ? Math.max(part.length - (result.length - origins.length), 0) : 0));
          afterCjk = isCjk;
        }
        afterSpace = isSpace;
      }
      offset += run.length;
    }
    return simplified.size > 0 ? result.replace(/[\u4e00-\u9fff]/g, (han) => simplified.get(han) ?? han) : result;
  }

  /**
   * Where normalised words stand in `text`, in order and without overlap. A word that stands whole is not also found inside others.
   * @param {string} text
   * @param {string[]} words
   * @returns {Span[]}
   */
  function locate(text, words) {
    /** @type {number[]} */
    const origins = [];
    const normalized = normalize(text, origins);
    /** @type {Span[]} */
    const found = [];
    for (const word of words.filter(Boolean)) {
      const starts = [];
      for (let at = normalized.indexOf(word); at >= 0; at = normalized.indexOf(word, at + word.length)) starts.push(at);
      const splitsWord = (/** @type {number} */ at) => at > 0 && /^[a-z\d]{2}$/.test(normalized.slice(at - 1, at + 1));
      const whole = starts.filter((at) => !splitsWord(at) && !splitsWord(at + word.length));
      for (const at of whole.length > 0 ? whole : starts) {
        const last = origins[at + word.length - 1];
        let end = last + ((text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1);
        while (ACCENT.test(text[end] ?? "")) end++;
        found.push([origins[at], end]);
      }
    }
    /** @type {Span[]} */
    const merged = [];
    for (const span of found.sort((a, b) => a[0] - b[0])) {
      const previous = merged.at(-1);
      if (previous && span[0] <= previous[1]) previous[1] = Math.max(previous[1], span[1]);
      else merged.push(span);
    }
    return merged;
  }

  /**
   * Wraps the words in `<mark>`, even where one runs across a link or bold text.
   * @param {Element} element
   * @param {string[]} words
   */
  function highlight(element, words) {
    const spans = locate(element.textContent ?? "", words);
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const ranges = [];
    let offset = 0;
    while (walker.nextNode()) {
      const node = /** @type {Text} */ (walker.currentNode);
      const isCell = !node.parentElement?.matches("tr");
      for (const [start, end] of spans.filter(([start, end]) => isCell && start < offset + node.length && end > offset)) {
        ranges.push({ node, start: Math.max(start - offset, 0), end: Math.min(end - offset, node.length) });
      }
      offset += node.length;
    }
    for (const { node, start, end } of ranges.reverse()) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      range.surroundContents(Object.assign(document.createElement("mark"), { className: "found" }));
    }
  }

  return { learn, normalize, locate, highlight };
})();
