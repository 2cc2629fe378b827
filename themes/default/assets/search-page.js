// search.html: a query and its filters, kept in the address so that they can be shared.
/* global livingwiki, LwResults */
"use strict";

livingwiki.require("search-results").then(
  () => {
    const form = /** @type {HTMLFormElement} */ (document.querySelector(".search-page"));
    const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];
    const results = new LwResults(/** @type {Element} */ (document.querySelector("main .results")), fields[0]);

    /** @param {string | null} [limit] How many hits to show. A new query starts with the usual number. */
    const update = (limit) => {
      const chosen = Object.fromEntries(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
      history.replaceState(history.state, "", livingwiki.beside(`?${new URLSearchParams(limit ? { ...chosen, limit } : chosen)}`));
      const { q = "", ...filters } = chosen;
      results.show(q, filters, Number(limit) > 0 ? Number(limit) : undefined);
    };

    const given = livingwiki.here().searchParams;
    for (const field of fields) {
      const value = given.get(field.name) ?? field.value;
      field.value = value;
      // A list would drop a value that it lacks, and the results would seem to be filtered by it.
      if (field.value !== value && field.name !== "sort" && field.matches("select"))
        field.append(new Option(field.name === "kind" ? livingwiki.word(`kind_${value}`) : value, value, false, true));
    }
    results.clearFilters = () => {
      for (const field of fields) if (field.name !== "q" && field.name !== "sort") field.value = "";
      fields[0].focus();
      update();
    };
    form.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || update());
    form.addEventListener("compositionend", () => update());
    form.addEventListener("submit", (event) => event.preventDefault());
    fields[0].addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) results.openFirst();
    });
    fields[0].focus({ preventScroll: true });
    update(given.get("limit"));
  },
  () => document.querySelector("main .results")?.append(livingwiki.word("load_failed")),
);
