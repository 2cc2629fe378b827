// The `livingwiki` object: loads scripts and data, from disk as well as over HTTP.
/* exported livingwiki */
/* global lwSearchEngine */
"use strict";

/**
 * Where the site's files are. A one-file export supplies its own.
 * @typedef {object} SiteHost
 * @property {(path: string) => string} url The address to link, for a path from the site's root.
 * @property {(path: string) => Promise<string>} source The address to load.
 * @property {(href: string) => string} pathOf The reverse of `url`.
 * @property {() => URL} here This page, with its query and fragment.
 */

var livingwiki = (() => {
  const page = document.documentElement;
  const root = new URL(page.dataset.root || ".", location.href);
  /** @type {Map<string, unknown>} */
  const received = new Map();
  /** @type {Map<string, Promise<any>>} */
  const loading = new Map();

  /** A preview of only the changed pages leaves the rest to the published site. */
  const published = new URL(page.dataset.published ?? root);
  /** Such a preview lists its own files at the end of this script. */
  const isKept = (/** @type {string} */ path) => Reflect.get(window, "livingwikiKept")?.has(decodeURIComponent(path.split(/[?#]/)[0]));
  const url = (/** @type {string} */ path) => new URL(path, isKept(path) ? root : published).href;
  /** @type {SiteHost} */
  const host = Reflect.get(window, "livingwikiHost") ?? {
    url,
    source: async (path) => url(path),
    pathOf: (href) => href.slice((href.startsWith(root.href) ? root : published).href.length),
    here: () => new URL(location.href),
  };

  const isSameHost = location.protocol.startsWith("http") && published.origin === location.origin && !Reflect.has(window, "livingwikiHost");
  const isScript = (/** @type {string} */ path) => /^assets\/[^/]+$/.test(path);
  /** Data whose path holds no hash of it, so that a cached copy may be from before a redeploy. */
  const mayChange = (/** @type {string} */ path) => !isScript(path) && !/[/-][0-9a-f]{12}[/.]/.test(path);

  /**
   * Runs a script once, and gives what it passed to `receive`. A failed load is tried again.
   * @param {string} path
   * @returns {Promise<any>}
   */
  function load(path) {
    if (!loading.has(path)) loading.set(path, run(path));
    loading.get(path)?.catch(() => loading.delete(path));
    return /** @type {Promise<any>} */ (loading.get(path));
  }

  /**
   * Gives what a data script holds now, even if it was loaded before.
   * @param {string} path
   */
  function reload(path) {
    loading.delete(path);
    return load(path);
  }

  /**
   * Asks the host whether a cached data script is still current, which a script element cannot.
   * @param {string} path
   */
  async function fetchCurrent(path) {
    const script = await (await fetch(url(path), { cache: "no-cache" })).text();
    return JSON.parse(script.match(/^livingwiki\.receive\((.*)\)\s*$/s)?.[1] ?? "");
  }

  /** @param {string} path */
  async function run(path) {
    const current = isSameHost && mayChange(path) ? await fetchCurrent(path).catch(() => undefined) : undefined;
    if (current !== undefined) return current;
    let src = await host.source(path);
    // Where the host cannot be asked, a new address gets past every cache.
    const mayBeCached = src.startsWith("http") || (src.startsWith("file:") && received.has(path));
    if (!isSameHost && mayChange(path) && mayBeCached) src += `?${Date.now()}`;
    const script = Object.assign(document.createElement("script"), { src });
    script.dataset.path = path;
    /** @type {Event} */
    const outcome = await new Promise((resolve) => {
      for (const type of ["load", "error"]) script.addEventListener(type, resolve);
      document.head.append(script);
    });
    // A data file that was cut short loads, but hands over nothing.
    if (outcome.type === "error" || !(received.has(path) || isScript(path))) throw new Error(`cannot load ${path}`);
    return received.get(path);
  }

  /** @param {string[]} names Scripts of the theme, in any order. */
  const require = (...names) => Promise.all(names.map((name) => load(`assets/${name}.js`)));

  /** A page on disk cannot start a worker, and a worker cannot read from another host. */
  let mayUseWorker = isSameHost;
  /** @type {Worker | undefined} */
  let worker;

  /**
   * @param {string} query
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult | undefined>} Nothing if the worker does not start.
   */
  function searchInWorker(query, options) {
    const { port1, port2 } = new MessageChannel();
    const running = (worker ??= new Worker(url("assets/search-worker.js")));
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        mayUseWorker = false;
        resolve(undefined);
      };
      running.addEventListener("error", giveUp);
      port1.onmessage = ({ data }) => {
        running.removeEventListener("error", giveUp);
        port1.close();
        if (data.error) reject(data.error);
        else resolve(data.result);
      };
      running.postMessage({ site: published.href, query, options }, [port2]);
    });
  }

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

  /** @param {string} rest A query or a fragment. Gives this page's address with it. */
  function beside(rest) {
    const address = location.href.slice(0, location.href.length - (host.here().search + host.here().hash).length);
    return address.replace(/[?#]$/, "") + rest;
  }

  /**
   * Puts choices in the address's query, where they survive Back, reload and sharing.
   * @param {Record<string, string>} choices An empty value takes a choice back.
   */
  function remember(choices) {
    const { searchParams: query, hash } = host.here();
    for (const [key, value] of Object.entries(choices)) {
      if (value) query.set(key, value);
      else query.delete(key);
    }
    history.replaceState(history.state, "", beside((String(query) && `?${query}`) + hash));
  }

  page.classList.add("scripted");
  page.dataset.scheme = preference("scheme") ?? "";

  return {
    url: host.url,
    pathOf: host.pathOf,
    here: host.here,
    load,
    reload,
    require,
    preference,
    beside,
    remember,

    /** Says that a script has drawn the page's content, so that the reader can be put back in it. */
    drawn: () => void dispatchEvent(new Event("livingwiki:drawn")),

    /** @param {unknown} data Called by each data script. */
    receive(data) {
      received.set(document.currentScript?.dataset.path ?? "", data);
    },

    /**
     * One of the theme's words, with its `{placeholders}` filled.
     * @param {string} key
     * @param {Record<string, string | number>} [values]
     */
    word(key, values = {}) {
      const words = /** @type {Record<string, string> | undefined} */ (received.get("assets/words.js"));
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
      const result = mayUseWorker && (await searchInWorker(query, options));
      if (result) return result;
      await require("search-text", "livingwiki-search");
      return lwSearchEngine(query, options);
    },
  };
})();
