// Answers queries off the page's thread. It stands in for the part of core.js that search needs.
/* global lwSearchEngine */
"use strict";

{
  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();
  let site = "";

  /**
   * @param {string} path Of a data script, whose one call holds JSON.
   * @param {RequestCache} cache
   */
  async function read(path, cache) {
    try {
      const script = await (await fetch(new URL(path, site), { cache })).text();
      return JSON.parse(script.match(/^livingwiki\.receive\((.*)\)\s*$/s)?.[1] ?? "");
    } catch {
      loading.delete(path);
      throw new Error(`cannot load ${path}`);
    }
  }

  /** @param {string} path A cache may hold the "not found" of a moment in the middle of a deploy. */
  const readCached = (path) => read(path, "default").catch(() => read(path, "reload"));

  Reflect.set(self, "livingwiki", {
    load: (/** @type {string} */ path) => loading.get(path) ?? loading.set(path, readCached(path)).get(path),
    // With no network, the cache may still have enough to answer.
    reload: (/** @type {string} */ path) => read(path, "no-cache").catch(() => read(path, "default")),
  });
  Reflect.get(self, "importScripts")("search-text.js", "livingwiki-search.js");

  addEventListener("message", ({ data, ports: [reply] }) => {
    site = data.site;
    lwSearchEngine(data.query, data.options).then(
      (result) => reply.postMessage({ result }),
      (error) => reply.postMessage({ error }),
    );
  });
}
