// Which chunks pass the filters of a query, and which filters can let nothing pass.
/* exported lwFilters */
"use strict";

const lwFilters = (() => {
  const DAY = /^\d{4}-\d\d-\d\d$/;
  const [FIRST_DAY, LAST_DAY] = ["0000-00-00", "9999-99-99"];

  /**
   * For every chunk, whether it has a key from `first` to `last` in one of some spaces.
   * @param {IndexSegment} segment
   * @param {("facet" | "date" | "citedOn")[]} spaces
   * @param {string} first
   */
  async function marked(segment, spaces, first, last = first) {
    const marks = new Uint8Array(segment.chunkCount);
    const lists = await Promise.all(first > last ? [] : spaces.map((space) => segment.listed(space, first, last)));
    for (const { chunks } of lists.flat()) for (const chunk of chunks) marks[chunk] = 1;
    return marks;
  }

  /**
   * `inapplicable` names each filter whose value the site lacks, or that no page of the chosen kind has at all.
   * @param {IndexSegment[]} segments
   * @param {SearchOptions} options
   */
  async function read(segments, { kind, doc, section, from, to }) {
    /** @type {(spaces: ("facet" | "date" | "citedOn")[], first: string, last?: string) => Promise<Uint8Array[]>} */
    const inAll = (spaces, first, last) => Promise.all(segments.map((segment) => marked(segment, spaces, first, last)));
    const chosen = Object.entries({ kind, doc, section }).filter(([, value]) => value);
    const filters = await Promise.all(chosen.map(([name, value]) => inAll(["facet"], `${name}:${value}`)));
    const ofKind = kind ? filters[0] : undefined;
    const isAnyOfKind = (/** @type {Uint8Array[]} */ marks) =>
      marks.some((some, order) => some.some((mark, chunk) => mark && (!ofKind || ofKind[order][chunk])));

    /** @type {{filter: string, reason: "unknown" | "kind"}[]} */
    const inapplicable = [];
    for (const [index, [filter]] of chosen.entries()) {
      if (!filters[index].some((marks) => marks.includes(1))) inapplicable.push({ filter, reason: "unknown" });
      else if (
        inapplicable.length === 0 &&
        !isAnyOfKind(filters[index]) &&
        !isAnyOfKind(await inAll(["facet"], `${filter}:`, `${filter};`))
      ) {
        inapplicable.push({ filter, reason: "kind" });
      }
    }
    if (from || to) {
      const [first, last] = [from || FIRST_DAY, to || LAST_DAY];
      const isRange = DAY.test(first) && DAY.test(last) && first <= last;
      const inRange = await inAll(isRange ? ["date", "citedOn"] : [], first, last);
      filters.push(inRange);
      if (!isRange) inapplicable.push({ filter: "date", reason: "unknown" });
      else if (inapplicable.length === 0 && !isAnyOfKind(inRange) && !isAnyOfKind(await inAll(["date", "citedOn"], FIRST_DAY, LAST_DAY))) {
        inapplicable.push({ filter: "date", reason: "kind" });
      }
    }
    const passes = (/** @type {{segment: IndexSegment, chunk: number}} */ { segment, chunk }) =>
      filters.every((marks) => marks[segments.indexOf(segment)][chunk]);
    return { passes, inapplicable };
  }

  /**
   * The date of each chunk that has one.
   * @param {IndexSegment} segment
   */
  async function dates(segment) {
    const lists = await segment.listed("date", FIRST_DAY, LAST_DAY);
    return new Map(lists.flatMap(({ key, chunks }) => chunks.map((chunk) => [chunk, key])));
  }

  return { read, dates };
})();
