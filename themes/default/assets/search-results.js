// A list of results that follows a field, for the search box and the search page alike.
/* exported LwResults */
/* global livingwiki */
"use strict";

const LwResults = (() => {
  const { element, word } = livingwiki;
  const HITS_PER_PAGE = 3;
  const HITS_PER_STEP = 10;

  /**
   * @param {SearchHit} hit
   * @param {number} index
   * @param {SearchHit[]} hits Those of its page, where a heading is named once.
   */
  function hitLink({ url, words, snippet, marks, context, exact, page }, index, hits) {
    const highlight = new URLSearchParams(words.map((found) => ["hl", found]));
    const href = livingwiki.url(url.replace("#", () => `?${highlight}#`));
    let at = 0;
    const quoted = marks.flatMap(([start, end]) => [snippet.slice(at, start), element("mark", {}, [snippet.slice(start, (at = end))])]);
    const repeats = context.startsWith(snippet.replace(/…$/, "")) || page.title === snippet;
    return element("a", { class: "hit", href }, [
      exact ? "" : element("span", { class: "badge" }, [word("search_near")]),
      context && !repeats && context !== hits[index - 1]?.context ? element("span", { class: "context" }, [context]) : "",
      element("span", { class: repeats ? "snippet heading" : "snippet" }, [...quoted, snippet.slice(at)]),
    ]);
  }

  /**
   * @param {string} text
   * @param {() => void} action
   */
  function button(text, action) {
    const made = element("button", { type: "button", class: "more" }, [text]);
    made.addEventListener("click", action);
    return made;
  }

  return class Results {
    #status = element("p", { class: "status", role: "status" });
    #list = element("div");
    /** Counts queries, so that a slow earlier one never replaces a later one's results. */
    #turn = 0;
    /** @type {Promise<void>} */
    #latest = Promise.resolve();

    /**
     * @param {Element} container
     * @param {HTMLInputElement} field
     */
    constructor(container, field) {
      container.prepend(this.#status, this.#list);
      this.field = field;
      for (const target of [field, container]) target.addEventListener("keydown", (event) => this.#move(/** @type {KeyboardEvent} */ (event)));
    }

    /**
     * @param {string} query
     * @param {SearchOptions} [options]
     */
    show(query, options = {}) {
      return (this.#latest = this.#show(query, { limit: HITS_PER_STEP, perPage: HITS_PER_PAGE, ...options }, ++this.#turn));
    }

    /** Opens the first hit of the latest query, once it is in. */
    async openFirst() {
      await this.#latest;
      this.#list.querySelector("a")?.click();
    }

    /**
     * @param {string} query
     * @param {SearchOptions} options
     * @param {number} turn
     */
    async #show(query, options, turn) {
      this.#status.textContent = query.trim() && word("search_busy");
      const result = await livingwiki.search(query, options).catch(() => undefined);
      if (turn !== this.#turn) return;
      this.#status.classList.toggle("error", !result);
      this.#list.replaceChildren();
      if (!result) return void (this.#status.textContent = word("load_failed"));
      this.#status.textContent = query.trim() && (result.total ? word("search_count", { count: result.total }) : word("search_none"));
      for (const group of new Set(result.hits.map((hit) => hit.page.group))) {
        this.#list.append(this.#page(result.hits.filter((hit) => hit.page.group === group), query, options));
      }
      if (!result.hasMore) return;
      const more = async () => {
        await this.show(query, { ...options, limit: result.hits.length + 2 * HITS_PER_STEP });
        this.#list.querySelectorAll("a")[result.hits.length]?.focus();
      };
      this.#list.append(button(word("search_more"), more));
    }

    /**
     * @param {SearchHit[]} hits Those of one page.
     * @param {string} query
     * @param {SearchOptions} options
     */
    #page(hits, query, options) {
      const { page } = hits[0];
      const title = hits.length === 1 && hits[0].snippet === page.title ? "" : page.title;
      const origin = element("p", { class: "origin" }, [element("span", { class: "badge" }, [word(`kind_${page.kind}`)]), ` ${title} `]);
      if (page.date && !title.includes(page.date)) origin.append(element("time", {}, [page.date]));
      const section = element("div", { class: "result" }, [origin, ...hits.map(hitLink)]);
      const expand = async () => {
        const all = await livingwiki.search(query, { ...options, group: page.group, perPage: Infinity, limit: Infinity }).catch(() => undefined);
        if (!all) return void (this.#status.textContent = word("load_failed"));
        section.replaceChildren(origin, ...all.hits.map(hitLink));
        section.querySelectorAll("a")[hits.length]?.focus();
      };
      if (page.hits > hits.length) section.append(button(word("search_more_here", { count: page.hits - hits.length }), expand));
      return section;
    }

    /** @param {KeyboardEvent} event */
    #move(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || event.isComposing) return;
      event.preventDefault();
      const stops = [this.field, .../** @type {NodeListOf<HTMLElement>} */ (this.#list.querySelectorAll("a, button"))];
      stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    }
  };
})();
