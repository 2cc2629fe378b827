// What every page does: switch light and dark, open the fold that a link leads into, and highlight.
/* global livingwiki, lwText */
"use strict";

{
  const page = document.documentElement;

  document.querySelector(".scheme")?.addEventListener("click", () => {
    const isDark = page.dataset.scheme ? page.dataset.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    page.dataset.scheme = livingwiki.preference("scheme", isDark ? "light" : "dark") ?? "";
  });

  /** @param {Element} element */
  const unfold = (element) => {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  };

  const targeted = () => document.getElementById(new URLSearchParams(`id=${livingwiki.here().hash.slice(1)}`).get("id") ?? "");

  /** @param {boolean} isReturning Whether the browser is putting the reader back where they were. */
  const reveal = (isReturning) => {
    // In a one-file export, `:target` matches nothing.
    document.querySelector(".targeted")?.classList.remove("targeted");
    const target = targeted();
    if (!target) return;
    target.classList.add("targeted");
    if (isReturning && (history.state?.folds || !target.closest("details:not([open])"))) return;
    unfold(target);
    target.scrollIntoView();
    // A match may lie screens below the start of a long passage.
    target.querySelector("mark.found")?.scrollIntoView({ block: "nearest" });
  };

  /** Marks the words that a search hit passes in `?hl=`. */
  const highlight = async () => {
    const words = livingwiki.here().searchParams.getAll("hl");
    if (words.length === 0) return;
    await livingwiki.require("search-text");
    const target = targeted() ?? document.querySelector("main h1");
    if (target && !target.querySelector("mark.found"))
      lwText.highlight(
        target,
        words.map((word) => lwText.normalize(word)),
      );
  };

  const show = () => {
    // Each entry of the history is marked on its first visit. A one-file export restores places itself.
    const isReturning = Boolean(history.state?.isVisited);
    history.replaceState({ ...history.state, isVisited: true }, "");
    reveal(isReturning);
    // Without its script, the passage is still there, unmarked.
    highlight()
      .catch(() => {})
      .then(() => reveal(isReturning));
  };

  // A second hit on the same page changes only the fragment.
  addEventListener("hashchange", show);
  addEventListener("beforeprint", () => document.querySelectorAll("main details").forEach(unfold));
  show();
}
