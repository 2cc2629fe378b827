// The `livingwiki` object: loads scripts and data, from disk as well as over HTTP.
/* exported livingwiki */
/* global lwSearch */
"use strict";

var livingwiki = (() => {
  const page = document.documentElement;
  const root = new URL(page.dataset.root || ".", location.href);
  /** @type {Map<string, unknown>} */
  const received = new Map();
  /** @type {Map<string, Promise<any>>} */
  const loading = new Map();

  /** @param {string} path From the site's root. */
  const url = (path) => new URL(path, root).href;

  /**
   * Runs a script once, and gives what it passed to `receive`. A failed load is tried again.
   * @param {string} path
   * @returns {Promise<any>}
   */
  function load(path) {
    const src = url(path);
    const promise =
      loading.get(src) ??
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src, async: true });
        /** @param {Event} event */
        const settle = (event) => {
          script.remove();
          // A file that was cut short loads, but hands over nothing.
          const isWhole = event.type === "load" && (received.has(src) || path.startsWith("assets/"));
          if (isWhole) return resolve(received.get(src));
          loading.delete(src);
          reject(new Error(`cannot load ${path}`));
        };
        script.addEventListener("load", settle);
        script.addEventListener("error", settle);
        document.head.append(script);
      });
    loading.set(src, promise);
    return promise;
  }

  /** @param {string[]} names Scripts of the theme, in any order. */
  const require = (...names) => Promise.all(names.map((name) => load(`assets/${name}.js`)));

  /**
   * Reads a reader's choice, or stores it. Storage can be off, above all for pages on disk.
   * @param {string} key
   * @param {string} [value]
   */
  function preference(key, value) {
    try {
      if (value !== undefined) localStorage.setItem(`livingwiki.${key}`, value);
      return localStorage.getItem(`livingwiki.${key}`);
    } catch {
      return value ?? null;
    }
  }

  page.classList.add("scripted");
  page.dataset.scheme = preference("scheme") ?? "";

  return {
    url,
    load,
    require,
    preference,

    /** @param {unknown} data Called by each data script. */
    receive(data) {
      received.set(/** @type {HTMLScriptElement} */ (document.currentScript).src, data);
    },

    /**
     * One of the theme's words, with its `{placeholders}` filled.
     * @param {string} key
     * @param {Record<string, string | number>} [values]
     */
    word(key, values = {}) {
      const words = /** @type {Record<string, string> | undefined} */ (received.get(url("assets/words.js")));
      return (words?.[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
    },

    /**
     * Makes an element. Strings become text, never markup.
     * @template {keyof HTMLElementTagNameMap} Name
     * @param {Name} name
     * @param {Record<string, string>} [attributes]
     * @param {(Node | string)[]} [children]
     */
    element(name, attributes = {}, children = []) {
      const element = document.createElement(name);
      for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
      for (const child of children) element.append(child);
      return element;
    },

    /** @param {KeyboardEvent} event Whether a key is meant for a field, and so is no shortcut. */
    isTyping: ({ target }) => target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea"),

    /**
     * @param {string} query
     * @param {SearchOptions} [options]
     * @returns {Promise<SearchResult>}
     */
    async search(query, options) {
      await require("search-text", "search-index", "search");
      return lwSearch(query, options);
    },
  };
})();
