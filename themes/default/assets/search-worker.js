// Answers queries off the page's thread. It stands in for the part of core.js that search needs.
/* global lwSearch */
"use strict";

{
  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();
  let site = "";

  /** @param {string} path Of a data script, whose one call holds JSON. */
  async function read(path) {
    try {
      const script = await (await fetch(new URL(path, site))).text();
      return JSON.parse(script.match(/^livingwiki\.receive\((.*)\)\s*$/s)?.[1] ?? "");
    } catch {
      loading.delete(path);
      throw new Error(`cannot load ${path}`);
    }
  }

  const load = (/** @type {string} */ path) => loading.get(path) ?? loading.set(path, read(path)).get(path);
  Reflect.set(self, "livingwiki", { load });
  Reflect.get(self, "importScripts")("search-text.js", "search-index.js", "search.js");

  addEventListener("message", ({ data, ports: [reply] }) => {
    site = data.site;
    lwSearch(data.query, data.options).then(
      (result) => reply.postMessage({ result }),
      (error) => reply.postMessage({ error }),
    );
  });
}
