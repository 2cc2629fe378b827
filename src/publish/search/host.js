// What the search scripts need of a browser, for quickjs.rs. That asks which files are wanted, and gives each.
/* global lwSearchEngine */
"use strict";

{
  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();
  /** @type {Map<string, (script: string) => void>} */
  const waiting = new Map();
  /** @type {{result?: SearchResult, error?: unknown}} */
  const outcome = { error: "it gave no answer" };

  /** @param {string} path */
  function load(path) {
    if (!loading.has(path)) {
      const script = new Promise((resolve) => waiting.set(path, resolve));
      loading.set(
        path,
        script.then((text) => JSON.parse(text.slice(text.indexOf("(") + 1, text.lastIndexOf(")")))),
      );
    }
    return loading.get(path);
  }

  const lwHost = {
    start: (/** @type {string} */ query, /** @type {string} */ options) =>
      void lwSearchEngine(query, JSON.parse(options)).then(
        (result) => (outcome.result = result),
        (error) => (outcome.error = error),
      ),
    wanted: () => [...waiting.keys()],
    give(/** @type {string} */ path, /** @type {string} */ script) {
      waiting.get(path)?.(script);
      waiting.delete(path);
    },
    result() {
      if (!outcome.result) throw outcome.error;
      // A snippet may end between the two halves of a character, which Rust's JSON would refuse.
      return JSON.stringify(outcome.result, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value));
    },
  };

  class TextEncoder {
    /** @param {string} text */
    encode(text) {
      const bytes = encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")).match(/%..|./g) ?? [];
      return Uint8Array.from(bytes, (byte) => (byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0)));
    }
  }

  Object.assign(globalThis, { livingwiki: { load, reload: load }, lwHost, TextEncoder });
}
