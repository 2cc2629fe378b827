// Filters a topic's figures by words. They are kept in the address, as `?q=TTFT`.
/* global livingwiki */
"use strict";

{
  /** @type {HTMLInputElement | null} */
  const field = document.querySelector(".figure-filter input");
  /** @param {string | null} text */
  const fold = (text) => (text ?? "").normalize("NFKC").toLowerCase();

  /**
   * @param {HTMLElement} group
   * @param {string[]} words
   * @returns {number} How many of its statements hold all the words.
   */
  const filterGroup = (group, words) => {
    /** @type {HTMLElement[]} */
    const statements = [...group.querySelectorAll(".figure")].filter((one) => one instanceof HTMLElement);
    for (const statement of statements) {
      // The item's title is left out: one on TTFT also gives figures that are not.
      const said = statement.querySelectorAll(".words, time, b, .warning");
      const text = fold(Array.from(said, (part) => part.textContent).join(" "));
      statement.hidden = !words.every((word) => text.includes(word));
    }
    const kept = statements.filter((statement) => !statement.hidden);
    group.hidden = kept.length === 0;
    const more = group.querySelector("details");
    if (more) {
      const folded = kept.filter((statement) => more.contains(statement)).length;
      more.hidden = folded === 0;
      more.open = folded === kept.length;
      more.querySelector(".count")?.replaceChildren(String(folded));
    }
    return kept.length;
  };

  /** @param {string} typed */
  const filter = (typed) => {
    const words = fold(typed).split(/\s+/);
    /** @type {NodeListOf<HTMLElement>} */
    const groups = document.querySelectorAll(".figures");
    const count = [...groups].reduce((sum, group) => sum + filterGroup(group, words), 0);
    document.querySelector(".figure-filter [role=status]")?.replaceChildren(typed ? livingwiki.word("figures_shown", { count }) : "");
    // An earlier period opens with the same filter.
    for (const link of document.querySelectorAll(".earlier a")) {
      link.setAttribute("href", link.getAttribute("href")?.replace(/\.html(\?[^#/]*)?$/, `.html${query(typed)}`) ?? "");
    }
  };

  /** @param {string} typed */
  const query = (typed) => (typed ? `?${new URLSearchParams({ q: typed })}` : "");

  if (field) {
    field.value = livingwiki.here().searchParams.get("q") ?? "";
    if (field.value) filter(field.value);
    field.addEventListener("input", () => {
      filter(field.value);
      history.replaceState(history.state, "", livingwiki.beside(query(field.value) + livingwiki.here().hash));
    });
    field.form?.addEventListener("submit", (event) => event.preventDefault());
  }
}
