// The controls of a diff: folds, side by side, and keys for the next and previous change.
// The address holds the last two: `?split=1&step=3`.
/* exported lwChanges */
/* global livingwiki */
"use strict";

const lwChanges = (() => {
  const area = document.querySelector(".changes");
  /** @type {HTMLInputElement | null} */
  const sideBySide = document.querySelector(".side-by-side");

  /** Past this many changes, only those on screen are laid out. */
  const LONG_LIST = 300;

  const counter = livingwiki.element("output", { class: "position" });
  document.querySelector("[data-step='1']")?.after(counter);

  const allHunks = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".hunk"))];

  /** Says "3 of 38", or before the first step how many changes there are. */
  function count() {
    const hunks = allHunks();
    const values = { number: hunks.findIndex((hunk) => hunk.matches(".current")) + 1, count: hunks.length };
    counter.textContent = values.number ? livingwiki.word("change_position", values) : livingwiki.word("change_count", values);
  }

  /** Both columns hold the same markup. The style sheet hides insertions in one, deletions in the other. */
  function layOut() {
    area?.classList.toggle("split", Boolean(sideBySide?.checked));
    for (const text of (sideBySide?.checked && area?.querySelectorAll(".edit + .text:not(.before)")) || []) {
      const before = /** @type {Element} */ (text.cloneNode(true));
      before.classList.add("before");
      text.before(before);
    }
  }

  /** Readies the changes that the page holds now. */
  function refresh() {
    for (const fold of area?.querySelectorAll(".fold") ?? []) {
      fold.before(livingwiki.element("button", { type: "button", class: "unfold", "aria-label": livingwiki.word("unfold") }, ["…"]));
    }
    const hunks = allHunks();
    area?.classList.toggle("long", hunks.length > LONG_LIST);
    layOut();
    const current = hunks[Number(livingwiki.here().searchParams.get("step")) - 1];
    if (current) goTo(current);
    count();
    livingwiki.drawn();
  }

  /** @param {HTMLElement} current */
  function goTo(current) {
    allHunks().forEach((hunk) => hunk.classList.toggle("current", hunk === current));
    current.focus({ preventScroll: true });
    current.scrollIntoView({ block: "start" });
  }

  /** @param {number} step */
  function move(step) {
    const hunks = allHunks();
    // From the focus if that is among the changes, else from the last step.
    const focused = document.activeElement?.closest(".changes .hunk, .changes h2");
    const from = focused ?? hunks.find((hunk) => hunk.matches(".current"));
    const isOn = (/** @type {number} */ side) => (/** @type {Element} */ hunk) => !from || from.compareDocumentPosition(hunk) & side;
    const next =
      step > 0 || !from ? hunks.find(isOn(Node.DOCUMENT_POSITION_FOLLOWING)) : hunks.findLast(isOn(Node.DOCUMENT_POSITION_PRECEDING));
    if (!next) return;
    goTo(next);
    livingwiki.remember({ step: String(hunks.indexOf(next) + 1), split: sideBySide?.checked ? "1" : "" });
    count();
  }

  area?.addEventListener("click", ({ target }) => {
    if (target instanceof Element) target.closest(".unfold")?.closest(".hunk")?.classList.add("open");
  });
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => move(Number(button.getAttribute("data-step"))));
  }
  document.addEventListener("keydown", (event) => {
    const step = { n: 1, j: 1, p: -1, k: -1 }[event.key];
    // The focus stays in the list from which a version or a section was just chosen.
    const isInPicker = event.target instanceof Element && event.target.matches("form.compare select, select.since");
    if (!step || event.ctrlKey || event.metaKey || event.altKey || (livingwiki.isTyping(event) && !isInPicker)) return;
    event.preventDefault();
    move(step);
  });
  if (sideBySide) {
    sideBySide.checked = livingwiki.here().searchParams.has("split") || livingwiki.preference("sideBySide") === "true";
    sideBySide.addEventListener("change", () => {
      livingwiki.preference("sideBySide", String(sideBySide.checked));
      livingwiki.remember({ split: sideBySide.checked ? "1" : "" });
      layOut();
    });
  }
  refresh();

  return { refresh };
})();
