// search.html: a query and its filters, kept in the address so that they can be shared.
/* global livingwiki, LwResults */
"use strict";

livingwiki.require("search-results").then(
  () => {
    const form = /** @type {HTMLFormElement} */ (document.querySelector(".search-page"));
    const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];
    const results = new LwResults(/** @type {Element} */ (document.querySelector("main .results")), fields[0]);

    const update = () => {
      const chosen = Object.fromEntries(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
      history.replaceState(null, "", livingwiki.beside(`?${new URLSearchParams(chosen)}`));
      const { q = "", ...filters } = chosen;
      results.show(q, filters);
    };

    const given = livingwiki.here().searchParams;
    for (const field of fields) field.value = given.get(field.name) ?? field.value;
    form.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || update());
    form.addEventListener("compositionend", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    fields[0].addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) results.openFirst();
    });
    fields[0].focus();
    update();
  },
  () => document.querySelector("main .results")?.append(livingwiki.word("load_failed")),
);
