// The two search engines behind one interface.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { run, versionOf } from "../support/process.mjs";

/**
 * @typedef {object} Engine Its first two functions run in the browser.
 * @property {(query: string) => Promise<import("./cold.mjs").DisplayedHit[]>} firstScreen
 *   Does what a reader's first query does, and gives the hits that are displayed.
 * @property {(query: string) => Promise<string[]>} allPages Every note with an exact hit.
 * @property {(path: string) => boolean} isIndex Whether a file is data, rather than code.
 */

/** @type {Engine} */
export const LIVINGWIKI = {
  firstScreen: async (query) => {
    const { hits } = await livingwiki.search(query, { limit: 10, perPage: 2 });
    return hits.map(({ url, snippet, exact, page }) => ({ url: url.split("#")[0], snippet, exact, isNote: page.kind === "note" }));
  },
  allPages: async (query) => {
    const { hits } = await livingwiki.search(query, { limit: Infinity, perPage: 1 });
    return hits.filter(({ exact, page }) => exact && page.kind === "note").map(({ url }) => url.split("#")[0]);
  },
  isIndex: (path) => path.startsWith("search/"),
};

/** @type {Engine} It does not tell near matches from exact ones, so all its hits count. */
export const PAGEFIND = {
  firstScreen: async (query) => {
    const { results } = await (await import("/pagefind/pagefind.js")).search(query);
    const pages = await Promise.all(results.slice(0, 10).map((result) => result.data()));
    // It parts Chinese words with zero-width spaces, which a reader does not see.
    const plain = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent.replace(/\u200b/g, "");
    return pages.map(({ url, excerpt }) => ({ url: url.slice(1), snippet: plain(excerpt), exact: true, isNote: true }));
  },
  allPages: async (query) => {
    const { results } = await (await import("/pagefind/pagefind.js")).search(query);
    // Asking a result for its address also cuts its excerpt, which is slow.
    const urls = (globalThis.urlsById ??= new Map());
    for (const { id, data } of results) if (!urls.has(id)) urls.set(id, (await data()).url.slice(1));
    return results.map(({ id }) => urls.get(id));
  },
  isIndex: (path) => /\.pf_\w+$|entry\.json$/.test(path),
};

function pagefind() {
  const program = fileURLToPath(new URL("../node_modules/.bin/pagefind", import.meta.url));
  if (!existsSync(program)) throw new Error("Pagefind is not installed; run `npm ci` in benches/");
  return program;
}

export const pagefindVersion = () => versionOf(pagefind());

/**
 * Pagefind indexes the text that the truth is taken from, and nothing else.
 * @param {string} output
 * @param {string} pages A glob.
 */
export function addPagefind(output, pages) {
  const scope = ["--glob", pages, "--root-selector", "main"];
  run(pagefind(), ["--site", output, ...scope, "--exclude-selectors", ".facts, .related"]);
}
