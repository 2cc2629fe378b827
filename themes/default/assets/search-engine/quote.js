// Turns a match into a hit: chooses its passage, and says where that stands.
/* exported lwQuote */
/* global lwText, lwExact, lwSnippet */
"use strict";

const lwQuote = (() => {
  /**
   * The phrase beats all. Else the words count, a whole one or one outside filler for more.
   * @param {QuotedPassage} passage
   * @param {string[]} words
   * @param {string} phrase
   */
  function worth(passage, words, phrase) {
    const normalized = lwText.normalize(passage.text);
    const telling = passage.filler.length > 0 ? lwText.normalize(lwSnippet.withoutFiller(passage, []).text) : normalized;
    const worthOf = (/** @type {string} */ word) => {
      if (!normalized.includes(word)) return 0;
      const isWhole = normalized
        .split(word)
        .some(
          (after, index, all) =>
            index > 0 && !/[a-z\d]{2}/.test(`${all[index - 1].slice(-1)}${word[0]} ${word.at(-1)}${after.slice(0, 1)}`),
        );
      return (isWhole ? 1 : 0.7) * (telling.includes(word) ? 1 : 0.8) + word.length / 1000;
    };
    return words.reduce((sum, word) => sum + worthOf(word), worthOf(phrase) * (words.length + 1)) * (passage.isTableHeader ? 0.6 : 1);
  }

  /**
   * A table's header says nothing without a row.
   * @param {QuotedPassage} passage
   * @param {QuotedPassage | undefined} next
   * @returns {QuotedPassage}
   */
  const withFirstRow = (passage, next) =>
    passage.isTableHeader && next
      ? { ...passage, text: `${passage.text} … ${next.text}`, senses: `${passage.senses}   ${next.senses}` }
      : passage;

  /**
   * @param {Match} match
   * @param {string} phrase The whole query, normalised.
   * @param {{group: string, hits: number}} ofPage
   * @returns {Promise<SearchHit>}
   */
  async function hit(match, phrase, ofPage) {
    const { segment, chunk: number, tier, words: sought } = match;
    const chunk = await segment.read(number);
    const { passages } = chunk;
    const exact = lwExact.isExact(match);
    const spelt = (/** @type {RegExp} */ pattern) => passages.flatMap(({ text }) => lwText.normalize(text).match(pattern) ?? []);
    const words = [...new Set(sought.flatMap((word) => (typeof word === "string" ? word : spelt(word))))];
    const worths = passages.map((passage) => (passages.length > 1 ? worth(passage, words, phrase) : 0));
    const best = worths.indexOf(worths.reduce((a, b) => Math.max(a, b)));
    const { anchor, text } = passages[best];

    const shown = words.length > 1 && lwText.normalize(text).includes(phrase) ? [phrase] : words;
    const { snippet, marks } = lwSnippet.cut(withFirstRow(passages[best], passages[best + 1]), shown, words);
    const heading = passages.slice(0, best + 1).findLast(({ anchor }) => anchor !== "" && !anchor.startsWith("p-"));
    const isPageTitle = number === segment.pages[number] && segment.ranks[number] <= segment.constants.ranks.title;
    const under = isPageTitle ? "" : heading ? lwSnippet.whole(heading, shown) : chunk.context;
    const context = chunk.title.endsWith(under) ? "" : under;
    const written = [...new Set(lwText.locate(text, words).map((span) => text.slice(...span)))];
    const via = exact ? [] : written.filter((word) => !phrase.includes(lwText.normalize(word)));
    return {
      url: anchor && tier !== lwExact.TIERS.named ? `${chunk.url}#${encodeURIComponent(anchor)}` : chunk.url,
      title: context ? `${context} — ${chunk.title}` : chunk.title,
      snippet,
      exact,
      marks,
      ...(via.length > 0 && { via }),
      // As written, since the hit's page has no table of traditional characters.
      words: tier === lwExact.TIERS.named ? [] : written,
      page: { title: chunk.title, kind: chunk.kind, date: chunk.date, ...ofPage },
      context,
    };
  }

  return { hit };
})();
