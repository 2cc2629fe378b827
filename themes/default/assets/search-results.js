// A list of results that follows a field, for the search box and the search page alike.
/* exported LwResults */
/* global livingwiki */
"use strict";

/**
 * @typedef {object} ResultsPlace How far the reader has gone into a list. It is kept in the history, for Back.
 * @property {string} query
 * @property {SearchOptions} filters
 * @property {number} limit
 * @property {string[]} unfolded
 * @property {number} [scrolled]
 * @property {number} [opened] The number of the hit that was followed.
 */

const LwResults = (() => {
  const { element, word } = livingwiki;
  const HITS_PER_PAGE = 2;
  const HITS_PER_STEP = 10;

  /**
   * @param {SearchHit} hit
   * @param {number} index
   * @param {SearchHit[]} hits Those of its page, where a heading is named once.
   * @param {boolean} isLabelledAbove Whether a remark says how all the hits were found.
   */
  function hitLink({ url, words, snippet, marks, context, exact, via, page }, index, hits, isLabelledAbove) {
    const query = new URLSearchParams(words.map((found) => ["hl", found]));
    // The group starts with a hash of the indexed text, so no cache has an older page under this address.
    if (location.protocol.startsWith("http")) query.set("v", page.group.slice(0, 6));
    const href = livingwiki.url(url.replace(/#|$/, (sign) => (String(query) && `?${query}`) + sign));
    const label = via
      ? word("search_via", { words: via.join(" · ") })
      : exact || isLabelledAbove || page.kind === "past"
        ? ""
        : word("search_near");
    let at = 0;
    const quoted = marks.flatMap(([start, end]) => [snippet.slice(at, start), element("mark", {}, [snippet.slice(start, (at = end))])]);
    const repeats = context.startsWith(snippet.replace(/…$/, "")) || page.title === snippet;
    return element("a", { class: "hit", href }, [
      label && element("span", { class: "badge" }, [label]),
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

  /**
   * What the reader should know of a result: how the query was read, and what the filters did.
   * @param {SearchResult} result
   * @param {SearchOptions} filters
   */
  function remarks({ total, near, past, newest, hidden, inapplicable = [] }, { kind, doc, section, from = "", to = "" }) {
    /** @type {Record<string, (string | undefined)[]>} */
    const described = {
      kind: [word("search_kind"), word(`kind_${kind}`)],
      doc: [word("doc"), doc],
      section: [word("kind_section"), section],
      date: [word("search_date"), `${from} – ${to}`],
    };
    const lines = inapplicable.map(({ filter, reason }) => {
      const [label = "", value = ""] = described[filter];
      return word(`search_filter_${reason}`, { filter: label, value, kind: word(`kind_${kind}`) });
    });
    if (newest) lines.push(word("search_newest", newest));
    if (past) lines.push(word("search_past", { count: past }));
    if (near?.words.length) lines.push(word("search_words", { count: near.count, words: near.words.join(" · ") }));
    if (near?.missing.length) lines.push(word("search_missing", { words: near.missing.join(" · ") }));
    if (hidden) lines.push(word("search_hidden", { count: hidden }));
    else if (total === 0 && inapplicable.length === 0) lines.push(word("search_advice"));
    return lines.map((line) => element("p", {}, [line]));
  }

  /** @param {SearchResult} result The remarks count the other hits. */
  function exactCount({ total, near, past = 0, newest }) {
    const count = total - (near?.count ?? 0) - past - (newest?.count ?? 0);
    return count > 0 ? word("search_count", { count }) : newest ? "" : word(total > 0 ? "search_no_exact" : "search_none");
  }

  return class Results {
    #status = element("p", { class: "status", role: "status" });
    #remarks = element("div", { class: "remarks", "aria-live": "polite" });
    #list = element("div");
    /** Counts queries, so that a slow earlier one never replaces a later one's results. */
    #turn = 0;
    /** Whether the list on screen is about to be replaced. */
    #isBusy = false;
    /** @type {Promise<unknown>} */
    #latest = Promise.resolve();
    /** @type {ResultsPlace | undefined} */
    #place;

    /**
     * @param {Element} container
     * @param {HTMLInputElement} field
     */
    constructor(container, field) {
      container.prepend(this.#status, this.#remarks, this.#list);
      this.field = field;
      const isPanel = container.matches(".panel");
      this.scroller = isPanel ? container : document.documentElement;
      /** Where `history.state` has its place. */
      this.stateKey = isPanel ? "searchBox" : "searchPage";
      /** @type {(() => void) | undefined} If set, it is offered when filters hide something. */
      this.clearFilters = undefined;
      for (const target of [field, container])
        target.addEventListener("keydown", (event) => this.#move(/** @type {KeyboardEvent} */ (event)));
      this.#list.addEventListener("click", ({ target }) => {
        const opened = this.#links().findIndex((link) => link.contains(/** @type {Node} */ (target)));
        if (opened >= 0) this.#keep(opened);
      });
    }

    /**
     * Shows a query from its start, or from where the reader left it if they have come back.
     * @param {string} query
     * @param {SearchOptions} [filters]
     * @param {number} [limit]
     */
    async show(query, filters = {}, limit = HITS_PER_STEP) {
      /** @type {ResultsPlace | undefined} */
      const kept = history.state?.[this.stateKey];
      const isBack = kept?.query === query && JSON.stringify(kept.filters) === JSON.stringify(filters);
      // Typing that query again later is no return to it.
      if (kept && !isBack) history.replaceState({ ...history.state, [this.stateKey]: undefined }, "");
      const place = isBack ? kept : { query, filters, limit, unfolded: [] };
      if (!(await (this.#latest = this.#draw(place)))) return;
      if (isBack) this.#links()[kept.opened ?? -1]?.focus({ preventScroll: true });
      if (this.stateKey === "searchPage") livingwiki.drawn();
      else if (isBack) this.scroller.scrollTop = kept.scrolled ?? 0;
    }

    /** Opens the first hit of the latest query. It asks again, since the site may have been rebuilt. */
    async openFirst() {
      if ((await this.#latest) && this.#place && (await (this.#latest = this.#draw(this.#place)))) this.#links()[0]?.click();
    }

    #links() {
      return [...this.#list.querySelectorAll("a")];
    }

    /** @param {number} [opened] */
    #keep(opened) {
      history.replaceState({ ...history.state, [this.stateKey]: { ...this.#place, scrolled: this.scroller.scrollTop, opened } }, "");
    }

    /**
     * Says whether it drew the results.
     * @param {ResultsPlace} place
     */
    async #draw(place) {
      const { query, filters, limit, unfolded } = place;
      const turn = ++this.#turn;
      this.#isBusy = true;
      this.#status.textContent = query.trim() && word("search_busy");
      const result = await livingwiki.search(query, { perPage: HITS_PER_PAGE, ...filters, limit, unfolded }).catch(() => undefined);
      if (turn !== this.#turn) return false;
      this.#isBusy = false;
      this.#place = place;
      this.#status.classList.toggle("error", !result);
      this.#status.textContent = result ? query.trim() && exactCount(result) : word("load_failed");
      this.#remarks.replaceChildren(...(result && query.trim() ? remarks(result, filters) : []));
      if (this.clearFilters && (result?.hidden || result?.inapplicable))
        this.#remarks.lastElementChild?.append(button(word("search_clear"), this.clearFilters));

      const hits = result?.hits ?? [];
      const groups = [...new Set(hits.map((hit) => hit.page.group))];
      this.#list.replaceChildren(...groups.map((group) => this.#page(hits, group, place, Boolean(result?.newest))));
      if (result?.hasMore)
        this.#list.append(button(word("search_more"), () => this.#extend({ ...place, limit: limit + 2 * HITS_PER_STEP }, hits.length)));
      return Boolean(result);
    }

    /**
     * @param {ResultsPlace} place One that shows more of the same list.
     * @param {number} firstNew The number of the first hit that it adds.
     */
    async #extend(place, firstNew) {
      if (this.#isBusy || !(await (this.#latest = this.#draw(place)))) return;
      this.#links()[firstNew]?.focus();
      this.#keep();
      if (this.stateKey === "searchPage" && place.limit > HITS_PER_STEP) livingwiki.remember({ limit: String(place.limit) });
    }

    /**
     * @param {SearchHit[]} all
     * @param {string} group
     * @param {ResultsPlace} place
     * @param {boolean} isNews
     */
    #page(all, group, place, isNews) {
      const hits = all.filter((hit) => hit.page.group === group);
      const { page } = hits[0];
      const title = hits.length === 1 && hits[0].snippet === page.title ? "" : page.title;
      const origin = element("p", { class: "origin" }, [element("span", { class: "badge" }, [word(`kind_${page.kind}`)]), ` ${title} `]);
      if (page.date && !title.includes(page.date)) origin.append(element("time", {}, [page.date]));
      const unfold = () => this.#extend({ ...place, unfolded: [...place.unfolded, group] }, all.indexOf(hits[0]) + hits.length);
      const more = page.hits > hits.length ? button(word("search_more_here", { count: page.hits - hits.length }), unfold) : "";
      return element("div", { class: "result" }, [origin, ...hits.map((hit, index) => hitLink(hit, index, hits, isNews)), more]);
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
