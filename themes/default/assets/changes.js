// The controls of a diff: folds, side by side, and keys for the next and previous change.
/* exported lwChanges */
/* global livingwiki */
"use strict";

const lwChanges = (() => {
  const area = document.querySelector(".changes");
  /** @type {HTMLInputElement | null} */
  const sideBySide = document.querySelector(".side-by-side");

  /** Both columns hold the same markup. The style sheet hides insertions in one, deletions in the other. */
  function layOut() {
    area?.classList.toggle("split", sideBySide?.checked);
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
    layOut();
  }

  /** @param {number} step */
  function move(step) {
    const hunks = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".hunk"))];
    const current = hunks.findIndex((hunk) => hunk.contains(document.activeElement) || hunk.matches(".current"));
    const next = hunks[current < 0 ? 0 : current + step];
    if (!next) return;
    hunks.forEach((hunk) => hunk.classList.toggle("current", hunk === next));
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "start" });
  }

  area?.addEventListener("click", ({ target }) => {
    const hunk = target instanceof Element && target.closest(".unfold")?.closest(".hunk");
    if (!hunk) return;
    hunk.querySelectorAll(".fold").forEach((fold) => fold.classList.add("open"));
    hunk.querySelectorAll(".unfold").forEach((button) => button.remove());
  });
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => move(Number(button.getAttribute("data-step"))));
  }
  document.addEventListener("keydown", (event) => {
    const step = { n: 1, j: 1, p: -1, k: -1 }[event.key];
    if (step && !event.ctrlKey && !event.metaKey && !event.altKey && !livingwiki.isTyping(event)) move(step);
  });
  if (sideBySide) {
    sideBySide.checked = livingwiki.preference("sideBySide") === "true";
    sideBySide.addEventListener("change", () => {
      livingwiki.preference("sideBySide", String(sideBySide.checked));
      layOut();
    });
  }
  refresh();

  return { refresh };
})();
