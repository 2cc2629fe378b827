// Answers a query from the segments: reads it exactly and, as far as that finds too little, in wider ways.
/* exported lwAnswer */
/* global lwExact, lwFilters, lwLoose, lwOrder, lwQuestion, lwQuote, lwSynonyms, lwText, lwTime */
"use strict";

/**
 * @typedef {object} SearchOptions
 * @property {number} [limit] 10 unless given.
 * @property {number} [perPage] The most hits to give from one page.
 * @property {string} [group] Only the hits of the page with this `group`.
 * @property {string[]} [unfolded] The groups that give all their hits. Those past `perPage` do not count toward `limit`.
 * @property {string} [sort] `newest` or `oldest`; else the best first.
 * @property {boolean} [history] Searches only what old versions had and today's text lacks.
 * @property {string} [kind]
 * @property {string} [doc]
 * @property {string} [section]
 * @property {string} [from] A day such as `2026-09-28`, like `to`.
 * @property {string} [to]
 *
 * @typedef {object} SearchHit
 * @property {string} url From the site's root.
 * @property {string} title
 * @property {string} snippet
 * @property {boolean} exact
 * @property {string[]} [via] The words that found it, where the query has others.
 * @property {Span[]} marks The matches in the snippet.
 * @property {string[]} words What to highlight on the page.
 * @property {{title: string, kind: string, date: string | null, group: string, hits: number}} page
 * @property {string} context The heading that it stands under.
 *
 * @typedef {object} SearchResult
 * @property {number} total
 * @property {SearchHit[]} hits
 * @property {boolean} hasMore
 * @property {{count: number, words: string[], missing: string[]}} [near] Of the hits that are not exact: the words searched for, and those that the site lacks.
 * @property {number} [past] How many are of old versions, and offered since today's text has no exact one.
 * @property {{count: number, name: string}} [newest] Where the query asks for news: of the hits that only have the name.
 * @property {number} [hidden] How many more there are without the filters.
 * @property {{filter: string, reason: "unknown" | "kind"}[]} [inapplicable] The filters that can let nothing pass.
 */

const lwAnswer = (() => {
  /** With this many hits that hold the query in one place, nobody wants guesses. */
  const ENOUGH_EXACT = 10;

  const isInOnePlace = (/** @type {Match} */ { tier }) => tier !== lwExact.TIERS.spreadOverPage;
  const keyOf = (/** @type {Match} */ { segment, chunk }) => `${segment.folder}.${chunk}`;

  /**
   * @param {IndexSegment[]} segments
   * @param {ExactQuery} query
   */
  const exactMatches = async (segments, query) => (await Promise.all(segments.map((segment) => lwExact.matches(segment, query)))).flat();

  /**
   * The matches of the query with a synonym in the place of one of its terms.
   * @param {IndexSegment[]} segments
   * @param {string} phrase
   * @param {string[][]} synonyms
   * @returns {Promise<Match[]>}
   */
  async function otherSpellings(segments, phrase, synonyms) {
    const queries = lwSynonyms.rewordings(synonyms, phrase).map((text) => ({ ...lwExact.parse(text), names: [] }));
    const found = await Promise.all(queries.map((query) => exactMatches(segments, query)));
    // A phrase is closest, and then the first rewording.
    const matches = found.flatMap((some, place) =>
      some.map((match) => ({ ...match, order: match.order + (match.tier * queries.length + place) * 100_000 })),
    );
    return matches
      .filter((match) => match.isWhole && isInOnePlace(match))
      .map((match) => ({ ...match, tier: lwExact.TIERS.otherSpelling }));
  }

  /**
   * `matches`, and each of `more` whose chunk is not matched already.
   * @param {Match[]} matches
   * @param {Match[]} more
   */
  function joined(matches, more) {
    const seen = new Set(more.length > 0 ? matches.map(keyOf) : []);
    return matches.concat(more.filter((match) => !seen.has(keyOf(match)) && seen.add(keyOf(match))));
  }

  /**
   * Whether some matches are more than the list will show.
   * @param {Match[]} matches
   * @param {SearchOptions} options
   */
  function overflow(matches, { limit = 10, perPage = Infinity }) {
    const counts = new Map();
    for (const { segment, chunk } of matches) {
      const page = `${segment.folder}.${segment.pages[chunk]}`;
      counts.set(page, Math.min((counts.get(page) ?? 0) + 1, perPage));
    }
    return [...counts.values()].reduce((sum, count) => sum + count, 0) > limit;
  }

  /**
   * Every match of a query, filtered or not.
   * @param {SearchIndex} index
   * @param {string} text
   * @param {SearchOptions} options
   */
  async function read(index, text, options) {
    const { TIERS } = lwExact;
    let segments = options.history ? await index.past() : index.segments;
    let query = lwExact.parse(text);
    let [all, filters] = await Promise.all([exactMatches(segments, query), lwFilters.read(segments, options)]);
    // The index has no traditional character, so a query with one has found nothing.
    if (all.length === 0 && /\p{sc=Han}/u.test(query.phrase)) {
      lwText.learn(await index.traditional());
      all = await exactMatches(segments, (query = lwExact.parse(text)));
    }
    const hasExact = all.some(isInOnePlace);
    const past = hasExact || options.history || options.kind ? [] : await index.past();
    if (past.length > 0) {
      segments = [...segments, ...past];
      filters = await lwFilters.read(segments, options);
      all = all.concat((await exactMatches(past, query)).map((match) => ({ ...match, tier: TIERS.past })));
    }

    // The words of an address tell nothing, but for a paper's id.
    const isAddress = /^(?:https?:|www\.)\S+$/.test(query.phrase) || (query.paper && query.paper !== query.phrase);
    if (isAddress) {
      const citing = query.paper ? await exactMatches(segments, lwExact.parse(query.paper)) : [];
      return {
        segments,
        query,
        filters,
        past,
        all: joined(
          all,
          citing.map((match) => ({ ...match, tier: TIERS.otherSpelling })),
        ),
      };
    }
    const isQuoted = /["“]/.test(text);
    const synonyms = lwSynonyms.ofTopics(index.segments);
    if (!isQuoted && !overflow(all.filter(filters.passes), options)) {
      const more = await Promise.all([index.glossary(), lwSynonyms.glossed(index.segments, text, !hasExact)]);
      synonyms.push(...more.flat());
    }
    all = joined(all, isQuoted ? [] : await otherSpellings(segments, query.phrase, synonyms));

    const inOnePlace = all.filter(isInOnePlace);
    const isEnough = inOnePlace.filter(filters.passes).length >= ENOUGH_EXACT;
    const loose = isEnough ? undefined : await lwLoose.matches(segments, text, inOnePlace.length > 0, filters.passes, synonyms);
    // Any long page has the small words of a question somewhere, which makes it no answer.
    if (loose && loose.matches.length > 0 && lwQuestion.isEnglishQuestion(text)) all = inOnePlace;
    return { segments, query, filters, past, all: joined(all, loose?.matches ?? []), loose };
  }

  /**
   * For a query that asks for news, the matches of its subject. They stand before those of the query as typed.
   * @param {SearchIndex} index
   * @param {string} name
   * @param {Match[]} asTyped
   */
  async function withNews(index, name, asTyped) {
    const { all } = await read({ ...index, past: async () => [] }, name, {});
    const closest = all.filter((match) => isInOnePlace(match) && match.isWhole && lwExact.isExact(match));
    const exact = asTyped.filter(lwExact.isExact);
    const literal = new Set(exact.map(keyOf));
    const news = (closest.length > 0 ? closest : all).map((match) => ({
      ...match,
      tier: lwExact.TIERS.newest,
      isExact: literal.has(keyOf(match)),
    }));
    return joined(news, exact);
  }

  /**
   * @param {SearchIndex} index
   * @param {string} text
   * @param {SearchOptions} options
   * @returns {Promise<SearchResult>}
   */
  return async function answer(index, text, options) {
    const { TIERS } = lwExact;
    const { segments, query, filters, past, all: asTyped, loose } = await read(index, text, options);
    const time = options.history ? undefined : lwTime(text);
    const name = time?.wants === "news" && time.subject;
    let all = name ? await withNews(index, name, asTyped) : asTyped;
    if (time?.wants === "past" && past.length > 0) {
      const former = (await read(index, time.subject, { history: true })).all;
      all = joined(
        former.map((match) => ({ ...match, tier: TIERS.past })),
        all,
      );
    }
    const matches = all.filter(filters.passes);
    const { chosen, hasMore } = await lwOrder(segments, matches, options);
    const hits = await Promise.all(chosen.map(({ match, ofPage }) => lwQuote.hit(match, query.phrase, ofPage)));

    /** @type {SearchResult} */
    const result = { total: matches.length, hits, hasMore };
    const inexact = matches.filter((match) => !lwExact.isExact(match));
    const near = name ? [] : inexact.filter(({ segment }) => !past.includes(segment));
    if (name && inexact.length > 0) result.newest = { count: inexact.length, name };
    else if (inexact.length > near.length) result.past = inexact.length - near.length;
    if (near.length > 0) {
      const spellings = near.filter(({ tier }) => tier === TIERS.otherSpelling).flatMap(({ words }) => words.map(String));
      const words = near.some(({ tier }) => tier === TIERS.loose) ? (loose?.words ?? []) : [];
      result.near = {
        count: near.length,
        words: [...new Set([...words, ...spellings])],
        missing: words.length > 0 ? (loose?.missing ?? []) : [],
      };
    }
    if (all.length > matches.length) result.hidden = all.length - matches.length;
    if (filters.inapplicable.length > 0) result.inapplicable = filters.inapplicable;
    return result;
  };
})();
