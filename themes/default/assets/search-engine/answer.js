// Answers a query from the segments: reads it exactly, then loosely, and groups the hits by page.
/* exported lwAnswer */
/* global lwExact, lwFilters, lwLoose, lwNear, lwQuestion, lwQuote, lwText */
"use strict";

/**
 * @typedef {object} SearchOptions
 * @property {number} [limit] 10 unless given.
 * @property {number} [perPage] The most hits to give from one page.
 * @property {string} [group] Only the hits of the page with this `group`.
 * @property {string[]} [unfolded] The groups that give all their hits. Those past `perPage` do not count toward `limit`.
 * @property {string} [sort] `newest` or `oldest`; else the best first.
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
 * @property {number} [hidden] How many more there are without the filters.
 * @property {{filter: string, reason: "unknown" | "kind"}[]} [inapplicable] The filters that can let nothing pass.
 */

const lwAnswer = (() => {
  /**
   * @typedef {object} Group The matches of one page. Those that are not exact form a group of their own.
   * @property {string} id
   * @property {Match[]} matches
   * @property {Match} best
   * @property {number} age Among equals, the lower comes first.
   */

  /** With this many hits that hold the query in one place, nobody wants guesses. */
  const ENOUGH_EXACT = 10;

  /** So many pages are read, to see whether one passage has all the words. Most are about to be shown anyway. */
  const PAGES_READ = 8;

  const isExact = (/** @type {Match} */ { tier }) => tier <= lwExact.TIERS.spreadOverPage;
  const compare = (/** @type {Match} */ a, /** @type {Match} */ b) => a.tier - b.tier || a.order - b.order;

  /**
   * @param {IndexSegment[]} segments
   * @param {ExactQuery} query
   */
  const exactMatches = async (segments, query) => (await Promise.all(segments.map((segment) => lwExact.matches(segment, query)))).flat();

  /**
   * The matches of the query with each other spelling of a topic that it names.
   * @param {IndexSegment[]} segments
   * @param {string} phrase
   */
  async function otherSpellings(segments, phrase) {
    const queries = lwNear
      .topicsIn(segments, phrase)
      .flatMap(({ start, end, others }) =>
        others.map((other) => ({ ...lwExact.parse(`${phrase.slice(0, start)} "${other}" ${phrase.slice(end)}`), names: [] })),
      );
    const found = (await Promise.all(queries.map((query) => exactMatches(segments, query)))).flat();
    const matches = found.filter(({ tier, isWhole }) => isWhole && tier < lwExact.TIERS.spreadOverPage);
    return matches.map((match) => ({ ...match, tier: lwExact.TIERS.otherSpelling }));
  }

  /**
   * Each of `more` whose chunk is not matched already.
   * @param {Match[]} matches
   * @param {Match[]} more
   */
  function unmatched(matches, more) {
    const key = (/** @type {Match} */ { segment, chunk }) => `${segment.folder}.${chunk}`;
    const seen = new Set(more.length > 0 ? matches.map(key) : []);
    return more.filter((match) => !seen.has(key(match)) && seen.add(key(match)));
  }

  /**
   * Pages by their best match; then the doc, the newer, and generated pages last.
   * @param {IndexSegment[]} segments
   * @param {Match[]} matches
   */
  function grouped(segments, matches) {
    /** @type {Map<number, Group>} */
    const groups = new Map();
    const chunkCount = segments.reduce((sum, segment) => sum + segment.chunkCount, 0);
    for (const match of matches) {
      const { segment, chunk } = match;
      const [order, page] = [segments.indexOf(segment), segment.pages[chunk]];
      const age = (chunk < segment.head.generated ? segments.length + 1 : order + 1) * chunkCount - page;
      const key = isExact(match) ? age : -age;
      const group = groups.get(key);
      if (!group) groups.set(key, { id: `${segment.folder}.${page}.${isExact(match)}`, matches: [match], best: match, age });
      else if (group.matches.push(match) && compare(match, group.best) < 0) group.best = match;
    }
    return [...groups.values()].sort((a, b) => compare(a.best, b.best) || a.age - b.age);
  }

  /**
   * Among the first pages, puts those first that hold the whole query in one passage, which the index cannot tell.
   * @param {Group[]} groups
   */
  async function preferOnePassage(groups) {
    const read = async (/** @type {Group} */ group) => {
      const { segment, chunk, tier, isWhole, parts } = group.best;
      const passages = parts ? (await segment.read(chunk)).passages.map(({ text }) => lwText.normalize(text)) : [];
      const isApart = !passages.some((passage) => parts?.().every((texts) => texts.some((text) => passage.includes(text))));
      return { group, order: tier * 4 + (isWhole ? 0 : 2) + Number(isApart) };
    };
    const first = await Promise.all(groups.slice(0, PAGES_READ).map(read));
    first.sort((a, b) => a.order - b.order).forEach(({ group }, index) => (groups[index] = group));
  }

  /**
   * Exact hits stay before the others, and pages with no date come after those with one.
   * @param {IndexSegment[]} segments
   * @param {Group[]} groups
   * @param {number} sign 1 for the oldest first.
   */
  async function sortByDate(segments, groups, sign) {
    const dates = await Promise.all(segments.map(lwFilters.dates));
    const dayOf = (/** @type {Group} */ { best }) =>
      sign * Date.parse(dates[segments.indexOf(best.segment)].get(best.chunk) ?? "") || Number.MAX_VALUE;
    groups.sort((a, b) => Number(isExact(b.best)) - Number(isExact(a.best)) || dayOf(a) - dayOf(b));
  }

  /**
   * @param {Group[]} groups
   * @param {SearchOptions} options
   */
  function firstHits(groups, { limit = 10, perPage = Infinity, unfolded = [] }) {
    const chosen = [];
    let room = limit;
    for (const { id, matches } of groups) {
      if (room <= 0) return { chosen, hasMore: true };
      const offered = Math.min(matches.length, perPage);
      const taken = unfolded.includes(id) ? matches.length : Math.min(offered, room);
      matches.sort((a, b) => compare(a, b) || a.chunk - b.chunk);
      for (const match of matches.slice(0, taken)) chosen.push({ match, ofPage: { group: id, hits: matches.length } });
      if (taken < offered) return { chosen, hasMore: true };
      room -= offered;
    }
    return { chosen, hasMore: false };
  }

  /**
   * @param {IndexSegment[]} segments
   * @param {string} text
   * @param {SearchOptions} options
   * @returns {Promise<SearchResult>}
   */
  return async function answer(segments, text, options) {
    const query = lwExact.parse(text);
    const [exact, respelt, { passes, inapplicable }] = await Promise.all([
      exactMatches(segments, query),
      /["“]/.test(text) ? [] : otherSpellings(segments, query.phrase),
      lwFilters.read(segments, options),
    ]);
    let all = exact.concat(unmatched(exact, respelt));
    const inOnePlace = all.filter((match) => match.tier !== lwExact.TIERS.spreadOverPage);
    const isEnough = inOnePlace.filter(passes).length >= ENOUGH_EXACT;
    const loose = isEnough ? undefined : await lwLoose.matches(segments, text, inOnePlace.length > 0, passes);
    // Any long page has the small words of a question somewhere, which makes it no answer.
    if (loose && loose.matches.length > 0 && lwQuestion.isEnglishQuestion(text)) all = inOnePlace;
    all = all.concat(unmatched(all, loose?.matches ?? []));

    const matches = all.filter(passes);
    const groups = grouped(segments, matches).filter(({ id }) => options.group === undefined || id === options.group);
    if (options.sort === "newest" || options.sort === "oldest") await sortByDate(segments, groups, options.sort === "oldest" ? 1 : -1);
    else await preferOnePassage(groups);
    const { chosen, hasMore } = firstHits(groups, options);
    const hits = await Promise.all(chosen.map(({ match, ofPage }) => lwQuote.hit(match, query.phrase, ofPage)));

    /** @type {SearchResult} */
    const result = { total: matches.length, hits, hasMore };
    const near = matches.filter((match) => !isExact(match));
    if (near.length > 0) {
      const spellings = near.filter(({ tier }) => tier === lwExact.TIERS.otherSpelling).flatMap(({ words }) => words.map(String));
      const words = near.some(({ tier }) => tier === lwExact.TIERS.loose) ? (loose?.words ?? []) : [];
      result.near = {
        count: near.length,
        words: [...new Set([...words, ...spellings])],
        missing: words.length > 0 ? (loose?.missing ?? []) : [],
      };
    }
    if (all.length > matches.length) result.hidden = all.length - matches.length;
    if (inapplicable.length > 0) result.inapplicable = inapplicable;
    return result;
  };
})();
