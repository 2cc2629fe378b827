// Puts matches in order: groups them by page, ranks the pages, and takes the first hits.
/* exported lwOrder */
/* global lwExact, lwFilters, lwText */
"use strict";

const lwOrder = (() => {
  /**
   * @typedef {object} Group The matches of one page. Those that are not exact form a group of their own.
   * @property {string} id
   * @property {Match[]} matches
   * @property {number} size How many the page has in all.
   * @property {Match} best
   * @property {number} age Among equals, the lower comes first.
   */

  /** So many pages are read, to see whether one passage has all the words. Most are about to be shown anyway. */
  const PAGES_READ = 8;

  const isExact = (/** @type {Match} */ match) => lwExact.isExact(match);
  /** The classes of matches that no sorting mixes. */
  const standing = (/** @type {Match} */ match) => (match.tier === lwExact.TIERS.newest ? 0 : isExact(match) ? 1 : 2);
  const compare = (/** @type {Match} */ a, /** @type {Match} */ b) => a.tier - b.tier || a.order - b.order;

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
      if (!group) groups.set(key, { id: `${segment.folder}.${page}.${isExact(match)}`, matches: [match], size: 1, best: match, age });
      else if ((group.size = group.matches.push(match)) && compare(match, group.best) < 0) group.best = match;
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
    groups.sort((a, b) => standing(a.best) - standing(b.best) || dayOf(a) - dayOf(b));
  }

  /**
   * @param {Group[]} groups
   * @param {SearchOptions} options
   */
  function firstHits(groups, { limit = 10, perPage = Infinity, unfolded = [] }) {
    const chosen = [];
    let room = limit;
    for (const { id, matches, size } of groups) {
      if (room <= 0) return { chosen, hasMore: true };
      const offered = Math.min(matches.length, perPage);
      const taken = unfolded.includes(id) ? matches.length : Math.min(offered, room);
      matches.sort((a, b) => compare(a, b) || a.chunk - b.chunk);
      for (const match of matches.slice(0, taken)) chosen.push({ match, ofPage: { group: id, hits: size } });
      if (taken < offered) return { chosen, hasMore: true };
      room -= offered;
    }
    return { chosen, hasMore: false };
  }

  /**
   * Puts each page's second match after its first, and after the first of every page that is better.
   * @param {Group[]} firsts
   * @param {Group[]} seconds
   */
  function withSeconds(firsts, seconds) {
    const waiting = new Map(seconds.map((group) => [group.id, group]));
    /** @type {Group[]} */
    let due = [];
    const ordered = firsts.flatMap((first) => {
      const isBefore = (/** @type {Group} */ second) => compare(second.matches[0], first.best) <= 0;
      const before = due.filter(isBefore);
      // Far down the list, nobody minds the order.
      if (due.length < PAGES_READ) due = [...due.filter((second) => !isBefore(second)), waiting.get(first.id) ?? []].flat();
      else return [first];
      for (const { id } of before) waiting.delete(id);
      return [...before, first];
    });
    return [...ordered, ...waiting.values()];
  }

  /**
   * Moves each page's later matches behind the other pages, so that none fills the first three hits.
   * @param {Group[]} groups
   */
  function interleaved(groups) {
    for (const { matches } of groups) matches.sort((a, b) => compare(a, b) || a.chunk - b.chunk);
    const cut = (/** @type {Group[]} */ some, /** @type {number[]} */ ...range) =>
      some.map((group) => ({ ...group, matches: group.matches.slice(...range) })).filter(({ matches }) => matches.length > 0);
    const classes = [...new Set(groups.map(({ best }) => standing(best)))];
    return classes
      .map((one) => groups.filter(({ best }) => standing(best) === one))
      .flatMap((some) => [...withSeconds(cut(some, 0, 1), cut(some, 1, 2)), ...cut(some, 2)]);
  }

  /**
   * @param {IndexSegment[]} segments
   * @param {Match[]} matches
   * @param {SearchOptions} options
   */
  return async function order(segments, matches, options) {
    const groups = grouped(segments, matches).filter(({ id }) => options.group === undefined || id === options.group);
    const isByDate = options.sort === "newest" || options.sort === "oldest";
    if (isByDate) await sortByDate(segments, groups, options.sort === "oldest" ? 1 : -1);
    else if (groups[0]?.best.tier === lwExact.TIERS.newest) await sortByDate(segments, groups, -1);
    else await preferOnePassage(groups);
    return firstHits(isByDate || options.perPage || options.unfolded ? groups : interleaved(groups), options);
  };
})();
