// The entry point of search: keeps the index current, and answers from it.
//
// The build joins the scripts of this folder into `assets/livingwiki-search.js`, since a reader would
// wait for each file. They are joined by name, so none may use another until it is called.
/* exported lwSearchEngine */
/* global livingwiki, lwAnswer, lwExact, LwIndexSegment */
"use strict";

/**
 * @typedef {object} SearchIndex What only some queries need is a function, which loads it.
 * @property {string} name
 * @property {IndexSegment[]} segments Today's text.
 * @property {() => Promise<IndexSegment[]>} past
 * @property {() => Promise<string[][]>} glossary
 * @property {() => Promise<string>} traditional
 */

const lwSearchEngine = (() => {
  /** What these scripts can read. An open tab may meet the index of a later release. */
  const FORMAT = 5;
  /** In milliseconds: how long an answer waits to hear that the site has changed. */
  const PATIENCE = { manyHits: 200, fewHits: 2000 };

  /** @type {SearchIndex | undefined} */
  let known;
  /** @type {Map<string, IndexSegment>} */
  const opened = new Map();

  /** The index that the site has now. While it is the known one, it is the same object. */
  async function currentIndex() {
    /** @type {{format: number, folders: string[], past: string | null, glossary: string, traditional: string, constants: SearchConstants}} */
    const { format, folders, past, glossary, traditional, constants } = await livingwiki.reload("search/index.js");
    if (format !== FORMAT) throw new Error(`cannot read a search index of format ${format}`);
    const name = [...folders, past, glossary].join();
    if (known?.name === name) return known;
    for (const folder of opened.keys()) if (!name.includes(folder)) opened.delete(folder);
    const open = async (/** @type {string} */ folder) => {
      const segment = opened.get(folder) ?? new LwIndexSegment(folder, await livingwiki.load(`search/${folder}/head.js`), constants);
      opened.set(folder, segment);
      return segment;
    };
    return (known = {
      name,
      segments: await Promise.all(folders.map(open)),
      past: async () => (past ? [await open(past)] : []),
      glossary: () => livingwiki.load(`search/${glossary}.js`),
      traditional: () => livingwiki.load(`search/${traditional}.js`),
    });
  }

  /**
   * Every query asks whether the site has changed, and meanwhile answers from what it knows.
   * @param {string} text
   * @param {SearchOptions} options
   */
  async function answerIfUnchanged(text, options) {
    const index = known;
    if (!index) return lwAnswer(await currentIndex(), text, options);
    const current = currentIndex().catch(() => index);
    const result = await lwAnswer(index, text, options);
    const waited = new Promise((resolve) => setTimeout(resolve, result.hasMore ? PATIENCE.manyHits : PATIENCE.fewHits, index));
    const latest = await Promise.race([current, waited]);
    return latest === index ? result : lwAnswer(latest, text, options);
  }

  /**
   * @param {string} text
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  return async function search(text, options = {}) {
    if (lwExact.parse(text).words.length === 0) return { total: 0, hits: [], hasMore: false };
    // A redeploy deletes the files that the last manifest named.
    return answerIfUnchanged(text, options).catch(async () => lwAnswer(await currentIndex(), text, options));
  };
})();
