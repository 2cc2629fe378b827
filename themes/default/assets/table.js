// Sorts and filters an index. The page holds one part of it; the whole loads on first use.
//
// The address holds the reader's choices, and the controls only show them:
// `?q=TGI&severity=中&from=2026-09-28&to=2026-09-30&rows=D212..D218&sort=-date&steps=2`.
/* global livingwiki */
"use strict";

{
  /** @typedef {{text: string, url?: string, class?: string, order?: number}[]} Cell */
  /** @typedef {{id?: string, cells: Cell[]}} Row */
  const { element, word } = livingwiki;
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector(".table-filters")) ?? element("form");
  const controls = [.../** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (form.querySelectorAll("input, select"))];
  const headers = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main .index th"))];
  const columnKeys = headers.map((header, column) => header.dataset.key ?? String(column));
  const status = form.querySelector("[role=status]") ?? element("span");
  const more = element("button", { type: "button", hidden: "" }, [word("search_more")]);
  const clear = element("button", { type: "button", class: "clear", hidden: "" });
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

  const choices = () => livingwiki.here().searchParams;
  /** @param {HTMLElement} control */
  const keyOf = (control) => control.getAttribute("name") ?? columnKeys[Number(control.dataset.column)] ?? "q";
  const filterKeys = [...controls.map(keyOf), "rows"];
  /** @param {Cell} cell */
  const textOf = (cell) => cell.map(({ text }) => text).join(" ");
  /** @param {string} text */
  const fold = (text) => text.normalize("NFKC").toLowerCase();

  /** @param {Row} row */
  const drawRow = ({ id, cells }) => {
    const entry = (/** @type {Cell[0]} */ { text, url, class: name = "" }) =>
      url ? element("a", { class: name, href: livingwiki.url(url) }, [text]) : element("span", { class: name }, [text]);
    const drawn = cells.map((cell, column) =>
      element(
        "td",
        { class: headers[column].className },
        cell.flatMap((one) => [entry(one), " "]),
      ),
    );
    return element("tr", id ? { id } : {}, drawn);
  };

  /**
   * What a row must pass for one choice.
   * @param {string} key
   * @param {string} value
   * @returns {(row: Row) => boolean}
   */
  const testFor = (key, value) => {
    if (key === "q") {
      const words = fold(value).split(/\s+/);
      return ({ cells }) => {
        const text = fold(cells.map(textOf).join(" "));
        return words.every((one) => text.includes(one));
      };
    }
    if (key === "rows") {
      const ranges = value.split(",").map((range) => range.split(".."));
      return ({ id = "" }) => ranges.some(([first, last = first]) => collator.compare(first, id) <= 0 && collator.compare(id, last) <= 0);
    }
    if (key === "from" || key === "to") {
      return ({ cells }) => {
        const day = textOf(cells[columnKeys.indexOf("date")]);
        return /^\d/.test(day) && (key === "from" ? day >= value : day <= value);
      };
    }
    return ({ cells }) => cells[columnKeys.indexOf(key)].some(({ text }) => text === value);
  };

  /** `sort=-date` is the date column, descending. The column is -1 for the index's own order. */
  const sorting = () => {
    const sort = choices().get("sort") ?? "";
    return { column: columnKeys.indexOf(sort.replace(/^-/, "")), sign: sort.startsWith("-") ? -1 : 1 };
  };

  /** @param {Row[]} rows */
  const chosenFrom = (rows) => {
    const tests = [...choices()].filter(([key, value]) => value && filterKeys.includes(key)).map(([key, value]) => testFor(key, value));
    const kept = rows.filter((row) => tests.every((passes) => passes(row)));
    const { column, sign } = sorting();
    if (column < 0) return kept;
    const isBlank = (/** @type {Cell} */ cell) => Number(/^—?$/.test(textOf(cell)));
    const orderOf = (/** @type {Cell} */ cell) => cell[0]?.order ?? 0;
    // Rows with nothing in the column come last in either direction.
    return kept.sort(
      ({ cells: { [column]: a } }, { cells: { [column]: b } }) =>
        isBlank(a) - isBlank(b) || sign * (orderOf(a) - orderOf(b) || collator.compare(textOf(a), textOf(b))),
    );
  };

  const showChoices = () => {
    for (const control of controls) {
      const value = choices().get(keyOf(control)) ?? "";
      const isUnlisted = control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value);
      if (isUnlisted) control.add(new Option(value, value));
      if (control.value !== value) control.value = value;
    }
    const { column, sign } = sorting();
    headers.forEach((header, index) => (header.ariaSort = index !== column ? null : sign < 0 ? "descending" : "ascending"));
    const rows = choices().get("rows")?.replaceAll("..", "–");
    clear.textContent = rows ? `${rows} ✕` : word("clear_filters");
    clear.hidden = !filterKeys.some((key) => choices().get(key));
  };

  const showRows = async () => {
    const [all, constants] = await Promise.all([form.dataset.rows ?? "", "assets/constants.js"].map((path) => livingwiki.load(path))).catch(
      () => [],
    );
    if (!all) return void (status.textContent = word("load_failed"));
    const rows = chosenFrom(all);
    const shown = steps() * constants.rowsPerPage;
    document.querySelector("main .index tbody")?.replaceChildren(...rows.slice(0, shown).map(drawRow));
    document.querySelector(".pager")?.remove();
    status.textContent = word("row_count", { count: rows.length });
    more.hidden = rows.length <= shown;
  };

  /** How many pages' worth of rows are shown. */
  const steps = () => Math.max(1, Number(choices().get("steps")) || 1);

  /** @param {Record<string, string>} changes An empty value takes a choice back. */
  const choose = (changes) => {
    livingwiki.remember({ steps: "", ...changes });
    showChoices();
    showRows();
  };

  for (const [column, header] of headers.entries()) {
    const button = element("button", { type: "button", class: "sort" }, [...header.childNodes]);
    header.append(button);
    button.addEventListener("click", () => {
      const isDescending = header.ariaSort ? header.ariaSort === "ascending" : header.matches(".number");
      choose({ sort: (isDescending ? "-" : "") + columnKeys[column] });
    });
  }
  for (const control of controls) control.addEventListener("input", () => choose({ [keyOf(control)]: control.value }));
  form.addEventListener("submit", (event) => event.preventDefault());
  clear.addEventListener("click", () => {
    choose(Object.fromEntries(filterKeys.map((key) => [key, ""])));
    controls[0].focus();
  });
  more.addEventListener("click", () => choose({ steps: String(steps() + 1) }));
  status.before(clear);
  document.querySelector("main")?.append(more);

  // On Back, a browser fills in what the controls last held, after this script has run.
  addEventListener("pageshow", showChoices);
  showChoices();
  if ([...filterKeys, "sort", "steps"].some((key) => choices().get(key))) showRows().then(livingwiki.drawn);
}
