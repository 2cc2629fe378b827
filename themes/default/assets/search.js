// Answers a query: matches it in each segment, ranks and groups the hits, and quotes those shown.
/* exported lwSearch */
/* global livingwiki, lwText, LwSegment */
"use strict";

/**
 * @typedef {object} SearchOptions
 * @property {number} [limit] 10 unless given.
 * @property {number} [perPage] The most hits to give from one page.
 * @property {string} [group] Only the hits of the page with this `group`.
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
 * @typedef {{total: number, hits: SearchHit[], hasMore: boolean}} SearchResult
 */

const lwSearch = (() => {
  /**
   * @typedef {InstanceType<typeof LwSegment>} Segment
   * @typedef {{words: string[], phrase: string, names: string[]}} Query
   * @typedef {{segment: Segment, order: number, chunk: number, page: number, tier: number, rank: number, words: string[]}} Match
   */

  /** How a chunk matches, from best to worst. */
  const [NAMED, PHRASE, ALL_WORDS, SPREAD_OVER_PAGE, NEAR] = [0, 1, 2, 3, 4];
  /** With this many exact hits, nobody wants guesses. */
  const ENOUGH_EXACT = 10;
  const NEAR_SPELLINGS = 8;
  const [SNIPPET_BEFORE, SNIPPET_LENGTH] = [30, 130];

  /** @type {Segment[] | undefined} */
  let segments;

  /**
   * @param {string} text
   * @returns {Query}
   */
  function parse(text) {
    const parts = [...text.matchAll(/"([^"]+)"|“([^”]+)”|\S+/g)].map(([whole, straight, curly]) => straight ?? curly ?? whole);
    const phrase = lwText.normalize(parts.join(" "));
    const paper = phrase.match(/^(?:.*arxiv\S*?[:./ ] ?)?(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(?:v\d+)?(?:\.pdf)?$/)?.[1];
    const section = phrase.replace(/^§ ?/, "").replace(/^(\d+)\.?(\(\d+\))$/, "$1.$2");
    const names = [phrase, paper, phrase.startsWith("§") || section.endsWith(")") ? `§${section}` : undefined];
    return {
      words: [...new Set(parts.map((part) => lwText.normalize(part)).filter(Boolean))],
      phrase,
      names: [...new Set(names.filter((name) => name !== undefined))],
    };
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

  /** @param {ChunkSet[]} sets */
  const inAll = ([first, ...rest]) => [...first].filter((chunk) => rest.every((set) => set.has(chunk)));

  /** @param {ChunkSet[]} sets */
  const inAny = (sets) => new Set(sets.flatMap((set) => [...set]));

  /**
   * The tier of each chunk that matches exactly.
   * @param {Segment} segment
   * @param {Query} query
   */
  async function exactTiers(segment, { words, phrase, names }) {
    const [named, sets] = await Promise.all([
      Promise.all(names.map((name) => segment.named(name))),
      Promise.all(words.map((word) => segment.holding(word))),
    ]);
    const together = inAll(sets);
    const asPhrase = words.length > 1 && together.length > 0 ? await segment.holding(phrase) : sets[0];
    const tiers = new Map(together.map((chunk) => [chunk, asPhrase.has(chunk) ? PHRASE : ALL_WORDS]));
    if (words.length > 1 && sets.every((set) => set.size > 0)) {
      const { pages } = await segment.table();
      const pagesOf = (/** @type {Iterable<number>} */ chunks) => new Set(Array.from(chunks, (chunk) => pages[chunk]));
      const spread = new Set(inAll(sets.map(pagesOf)));
      for (const chunk of together) spread.delete(pages[chunk]);
      // The rarest word tells best where on the page to look.
      for (const chunk of sets.reduce((a, b) => (b.size < a.size ? b : a))) {
        if (spread.delete(pages[chunk])) tiers.set(chunk, SPREAD_OVER_PAGE);
      }
    }
    for (const chunk of inAny(named)) tiers.set(chunk, NAMED);
    return { tiers, words };
  }

  /**
   * @param {Segment} segment
   * @param {Query} query
   */
  async function nearTiers(segment, { words }) {
    const spell = async (/** @type {string} */ word) => {
      const like = /^[a-z]{5,30}$/.test(word) ? [...(await segment.wordsLike(word))] : [];
      return [word, ...like.filter((other) => isOneSlip(word, other)).slice(0, NEAR_SPELLINGS)];
    };
    const spellings = await Promise.all(words.map(spell));
    const holdingAny = async (/** @type {string[]} */ all) => inAny(await Promise.all(all.map((word) => segment.holding(word))));
    const chunks = spellings.some((all) => all.length > 1) ? inAll(await Promise.all(spellings.map(holdingAny))) : [];
    return { tiers: new Map(chunks.map((chunk) => [chunk, NEAR])), words: spellings.flat() };
  }

  /**
   * The matches that pass the filters.
   * @param {Segment[]} segments
   * @param {(segment: Segment) => Promise<{tiers: Map<number, number>, words: string[]}>} find
   * @param {SearchOptions} options
   * @returns {Promise<Match[]>}
   */
  async function collect(segments, find, { kind, doc, section, from, to }) {
    const inSegment = async (/** @type {Segment} */ segment, /** @type {number} */ order) => {
      const { tiers, words } = await find(segment);
      if (tiers.size === 0) return [];
      const facets = Object.entries({ kind, doc, section }).filter(([, value]) => value);
      const filters = facets.map(([name, value]) => segment.withFacet(`${name}:${value}`));
      if (from || to) filters.push(segment.dated(from || "0000-00-00", to || "9999-99-99"));
      const [{ ranks, pages }, passed] = await Promise.all([segment.table(), Promise.all(filters)]);
      const kept = [...tiers].filter(([chunk]) => passed.every((set) => set.has(chunk)));
      return kept.map(([chunk, tier]) => ({ segment, order, chunk, page: pages[chunk], tier, rank: ranks[chunk], words }));
    };
    return (await Promise.all(segments.map(inSegment))).flat();
  }

  /** @param {Match} match Near matches of a page stay apart from its exact ones, after them all. */
  const groupOf = ({ order, page, tier }) => `${order}.${page}.${tier === NEAR}`;

  /**
   * Pages by their best match, then the newer first.
   * @param {Match[]} matches
   */
  function grouped(matches) {
    matches.sort((a, b) => a.tier - b.tier || a.rank - b.rank || a.order - b.order || b.page - a.page || a.chunk - b.chunk);
    /** @type {Map<string, Match[]>} */
    const groups = new Map();
    for (const match of matches) {
      const key = groupOf(match);
      if (!groups.get(key)?.push(match)) groups.set(key, [match]);
    }
    return groups;
  }

  /**
   * @param {string} text
   * @param {Span} around
   */
  function cut(text, [from, to]) {
    const whole = (/** @type {number} */ at) => (/[\udc00-\udfff]/.test(text[at] ?? "") ? at - 1 : at);
    const start = whole(Math.max(0, Math.min(from - SNIPPET_BEFORE, text.length - SNIPPET_LENGTH)));
    const end = whole(Math.max(start + SNIPPET_LENGTH, to));
    return (start > 0 ? "…" : "") + text.slice(start, end).replace(/[\s\ufffc]+/g, " ") + (end < text.length ? "…" : "");
  }

  /**
   * @param {Match} match
   * @param {Query} query
   * @param {number} hits How many its page has.
   * @returns {Promise<SearchHit>}
   */
  async function quote(match, { phrase }, hits) {
    const chunk = await match.segment.read(match.chunk);
    const { words } = match;
    const scores = chunk.passages.map(([, text]) => {
      const normalized = lwText.normalize(text);
      return normalized.includes(phrase) ? Infinity : words.filter((word) => normalized.includes(word)).length;
    });
    const best = scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
    const [anchor, text] = chunk.passages[best];
    const snippet = cut(text, lwText.locate(text, scores[best] === Infinity ? [phrase] : words)[0] ?? [0, 0]);
    const isHeading = (/** @type {[string, string]} */ [id]) => id !== "" && !id.startsWith("p-");
    const heading = chunk.passages.slice(0, best + 1).findLast(isHeading)?.[1];
    const isPageTitle = match.chunk === match.page && match.rank === 0;
    const context = isPageTitle ? "" : (heading ?? chunk.context).replace(/[\s\ufffc]+/g, " ");
    return {
      url: anchor && match.tier !== NAMED ? `${chunk.url}#${encodeURIComponent(anchor)}` : chunk.url,
      title: context && !chunk.title.endsWith(context) ? `${context} — ${chunk.title}` : chunk.title,
      snippet,
      exact: match.tier !== NEAR,
      marks: lwText.locate(snippet, words),
      words,
      page: { title: chunk.title, kind: chunk.kind, date: chunk.date, group: groupOf(match), hits },
      context: chunk.title.endsWith(context) ? "" : context,
    };
  }

  /**
   * @param {string} text
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  return async function search(text, options = {}) {
    const { limit = 10, perPage = Infinity, group } = options;
    const query = parse(text);
    if (query.words.length === 0) return { total: 0, hits: [], hasMore: false };
    /** @type {{segments: SegmentSummary[]}} */
    const index = await livingwiki.load("search/index.js");
    segments ??= index.segments.map((summary) => new LwSegment(summary));

    let matches = await collect(segments, (segment) => exactTiers(segment, query), options);
    if (matches.length < ENOUGH_EXACT) {
      const near = await collect(segments, (segment) => nearTiers(segment, query), options);
      const isNew = (/** @type {Match} */ { order, chunk }) => !matches.some((exact) => exact.order === order && exact.chunk === chunk);
      matches = matches.concat(near.filter(isNew));
    }
    const groups = [...grouped(matches)].filter(([key]) => group === undefined || key === group);
    const offered = groups.flatMap(([, all]) => all.slice(0, perPage).map((match) => ({ match, hits: all.length })));
    const hits = await Promise.all(offered.slice(0, limit).map(({ match, hits }) => quote(match, query, hits)));
    return { total: matches.length, hits, hasMore: offered.length > limit };
  };
})();
