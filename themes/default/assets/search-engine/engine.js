// The entry point of search: keeps the index current, and answers from it.
//
// The build joins the scripts of this folder into `assets/livingwiki-search.js`, since a reader would
// wait for each file. They are joined by name, so none may use another until it is called.
/* exported lwSearchEngine */
/* global livingwiki, lwAnswer, lwExact, LwIndexSegment */
"use strict";

const lwSearchEngine = (() => {
  /** What these scripts can read. An open tab may meet the index of a later release. */
  const FORMAT = 4;
  /** In milliseconds: how long an answer waits to hear that the site has changed. */
  const PATIENCE = { manyHits: 200, fewHits: 2000 };

  /** @type {IndexSegment[] | undefined} */
  let known;

  /** The segments that the site has now. While they are the known ones, it is the same array. */
  async function currentSegments() {
    /** @type {{format: number, folders: string[], constants: SearchConstants}} */
    const { format, folders, constants } = await livingwiki.reload("search/index.js");
    if (format !== FORMAT) throw new Error(`cannot read a search index of format ${format}`);
    const open = async (/** @type {string} */ folder) =>
      known?.find((segment) => segment.folder === folder) ??
      new LwIndexSegment(folder, await livingwiki.load(`search/${folder}/head.js`), constants);
    const segments = await Promise.all(folders.map(open));
    if (!known || known.map(({ folder }) => folder).join() !== folders.join()) known = segments;
    return known;
  }

  /**
   * Every query asks whether the site has changed, and meanwhile answers from what it knows.
   * @param {string} text
   * @param {SearchOptions} options
   */
  async function answerIfUnchanged(text, options) {
    const segments = known;
    if (!segments) return lwAnswer(await currentSegments(), text, options);
    const current = currentSegments().catch(() => segments);
    const result = await lwAnswer(segments, text, options);
    const waited = new Promise((resolve) => setTimeout(resolve, result.hasMore ? PATIENCE.manyHits : PATIENCE.fewHits, segments));
    const latest = await Promise.race([current, waited]);
    return latest === segments ? result : lwAnswer(latest, text, options);
  }

  /**
   * @param {string} text
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  return async function search(text, options = {}) {
    if (lwExact.parse(text).words.length === 0) return { total: 0, hits: [], hasMore: false };
    // A redeploy deletes the files that the last manifest named.
    return answerIfUnchanged(text, options).catch(async () => lwAnswer(await currentSegments(), text, options));
  };
})();
