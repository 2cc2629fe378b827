// Turns a match into a hit: chooses its passage, and cuts a snippet around the words.
/* exported lwQuote */
/* global lwText, lwExact */
"use strict";

const lwQuote = (() => {
  const [SNIPPET_BEFORE, SNIPPET_LENGTH] = [30, 130];

  const oneLine = (/** @type {string} */ text) => text.replace(/[\s\ufffc]+/g, " ");

  /**
   * With `…` for each run of filler, but for one that holds the only match.
   * @param {QuotedPassage} passage
   * @param {string[]} words
   */
  function withoutFiller({ text, filler }, words) {
    if (filler.length === 0) return text;
    const overlaps = (/** @type {Span} */ a, /** @type {Span} */ b) => a[0] < b[1] && b[0] < a[1];
    const needed = words.flatMap((word) => {
      const spans = lwText.locate(text, [word]);
      return spans.every((span) => filler.some((run) => overlaps(span, run))) ? spans.slice(0, 1) : [];
    });
    const dropped = filler.filter((run) => !needed.some((span) => overlaps(span, run)));
    return dropped.reduceRight((kept, [start, end]) => `${kept.slice(0, start)}…${kept.slice(end)}`, text);
  }

  /**
   * The phrase beats all. Else the words count, a whole one or one outside filler for more.
   * @param {QuotedPassage} passage
   * @param {string[]} words
   * @param {string} phrase
   */
  function worth(passage, words, phrase) {
    const normalized = lwText.normalize(passage.text);
    const telling = passage.filler.length > 0 ? lwText.normalize(withoutFiller(passage, [])) : normalized;
    const worthOf = (/** @type {string} */ word) => {
      if (!normalized.includes(word)) return 0;
      const isWhole = normalized.split(word).some((after, index, all) => index > 0 && !/[a-z\d]{2}/.test(`${all[index - 1].slice(-1)}${word[0]} ${word.at(-1)}${after.slice(0, 1)}`));
      return (isWhole ? 1 : 0.7) * (telling.includes(word) ? 1 : 0.8) + word.length / 1000;
    };
    return words.reduce((sum, word) => sum + worthOf(word), worthOf(phrase) * (words.length + 1));
  }

  /**
   * The stretch of a text that holds the most different words.
   * @param {string} text
   * @param {string[]} words
   */
  function cut(text, words) {
    const spans = lwText.locate(text, words);
    let [[from, to] = [0, 0], most] = [spans[0], 0];
    for (const [index, [start, end]] of spans.entries()) {
      const near = spans.slice(index, index + SNIPPET_LENGTH).filter(([, last]) => last <= Math.max(end, start + SNIPPET_LENGTH - SNIPPET_BEFORE));
      const letters = [...new Set(near.map((span) => text.slice(...span).toLowerCase()))].join("").length;
      if (letters > most) [from, to, most] = [start, end, letters];
    }
    const whole = (/** @type {number} */ at) => (/[\udc00-\udfff]/.test(text[at] ?? "") ? at - 1 : at);
    const start = whole(Math.max(0, Math.min(from - SNIPPET_BEFORE, text.length - SNIPPET_LENGTH)));
    const end = whole(Math.max(start + SNIPPET_LENGTH, to));
    return `${start > 0 ? "…" : ""}${oneLine(text.slice(start, end))}${end < text.length ? "…" : ""}`;
  }

  /**
   * @param {Match} match
   * @param {string} phrase The whole query, normalised.
   * @param {{group: string, hits: number}} ofPage
   * @returns {Promise<SearchHit>}
   */
  async function hit({ segment, chunk: number, tier, words: sought }, phrase, ofPage) {
    const chunk = await segment.read(number);
    const { passages } = chunk;
    const exact = tier <= lwExact.TIERS.spreadOverPage;
    const spelt = (/** @type {RegExp} */ pattern) => passages.flatMap(({ text }) => lwText.normalize(text).match(pattern) ?? []);
    const words = [...new Set(sought.flatMap((word) => (typeof word === "string" ? word : spelt(word))))];
    const worths = passages.map((passage) => (passages.length > 1 ? worth(passage, words, phrase) : 0));
    const best = worths.indexOf(worths.reduce((a, b) => Math.max(a, b)));
    const { anchor, text } = passages[best];

    const shown = words.length > 1 && lwText.normalize(text).includes(phrase) ? [phrase] : words;
    const snippet = cut(withoutFiller(passages[best], shown), shown);
    const heading = passages.slice(0, best + 1).findLast(({ anchor }) => anchor !== "" && !anchor.startsWith("p-"));
    const isPageTitle = number === segment.pages[number] && segment.ranks[number] <= segment.constants.ranks.title;
    const under = isPageTitle ? "" : oneLine(heading ? withoutFiller(heading, shown) : chunk.context);
    const context = chunk.title.endsWith(under) ? "" : under;
    return {
      url: anchor && tier !== lwExact.TIERS.named ? `${chunk.url}#${encodeURIComponent(anchor)}` : chunk.url,
      title: context ? `${context} — ${chunk.title}` : chunk.title,
      snippet,
      exact,
      marks: lwText.locate(snippet, words),
      // Pairs of Han characters that overlap in the passage are one word.
      words: exact ? words : [...new Set(lwText.locate(text, words).map((span) => lwText.normalize(text.slice(...span))))],
      page: { title: chunk.title, kind: chunk.kind, date: chunk.date, ...ofPage },
      context,
    };
  }

  return { hit };
})();
