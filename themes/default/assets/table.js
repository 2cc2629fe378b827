// Sorts and filters an index. The page holds one part of it; the whole loads on first use.
/* global livingwiki */
"use strict";

{
  /** @typedef {{cells: {text: string, url?: string, class?: string}[][]}} Row */
  const { element, word } = livingwiki;
  /** @type {HTMLFormElement | null} */
  const form = document.querySelector(".table-filters");
  const headers = [...document.querySelectorAll("main .index th")];
  const more = element("button", { type: "button", hidden: "" }, [word("search_more")]);
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  let steps = 1;

  /** @param {Row["cells"][0]} cell */
  const textOf = (cell) => cell.map(({ text }) => text).join(" ");
  /** @param {string} text */
  const fold = (text) => text.normalize("NFKC").toLowerCase();

  /** @param {Row} row */
  const draw = ({ cells }) => {
    const piece = (/** @type {Row["cells"][0][0]} */ { text, url, class: name = "" }) =>
      url ? element("a", { class: name, href: livingwiki.url(url) }, [text]) : element("span", { class: name }, [text]);
    return element("tr", {}, cells.map((cell, column) => element("td", { class: headers[column].className }, cell.flatMap((one) => [piece(one), " "]))));
  };

  /**
   * @param {Row[]} rows
   * @param {HTMLFormElement} form
   */
  const chosen = (rows, form) => {
    const words = fold(form.querySelector("input")?.value ?? "").split(/\s+/);
    const filters = [...form.querySelectorAll("select")].filter(({ value }) => value);
    const kept = rows.filter(({ cells }) => {
      const text = fold(cells.map(textOf).join(" "));
      return words.every((one) => text.includes(one)) && filters.every(({ value, dataset }) => cells[Number(dataset.column)].some((piece) => piece.text === value));
    });
    const column = headers.findIndex((header) => header.ariaSort);
    const sign = headers[column]?.ariaSort === "descending" ? -1 : 1;
    return column < 0 ? kept : kept.sort((a, b) => sign * collator.compare(textOf(a.cells[column]), textOf(b.cells[column])));
  };

  /** @param {number} stepsToShow Each step is as many rows as a page of the index holds. */
  const update = async (stepsToShow) => {
    const status = form?.querySelector("[role=status]");
    if (!form || !status) return;
    const [all, constants] = await Promise.all([form.dataset.rows ?? "", "assets/constants.js"].map(livingwiki.load)).catch(() => []);
    if (!all) return void (status.textContent = word("load_failed"));
    const rows = chosen(all, form);
    steps = stepsToShow;
    const shown = steps * constants.rowsPerPage;
    document.querySelector("main .index tbody")?.replaceChildren(...rows.slice(0, shown).map(draw));
    document.querySelector(".pager")?.remove();
    status.textContent = word("row_count", { count: rows.length });
    more.hidden = rows.length <= shown;
  };

  for (const header of headers) {
    const button = element("button", { type: "button", class: "sort" }, [...header.childNodes]);
    header.append(button);
    button.addEventListener("click", () => {
      const isDescending = header.ariaSort ? header.ariaSort === "ascending" : header.matches(".number");
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = isDescending ? "descending" : "ascending";
      update(1);
    });
  }
  form?.addEventListener("input", () => update(1));
  form?.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => update(steps + 1));
  document.querySelector("main")?.append(more);
}
