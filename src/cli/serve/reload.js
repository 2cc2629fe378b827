// Added to each page by `livingwiki serve`: reloads on a change, and shows the build's problems.
"use strict";

{
  const shown = Number(document.currentScript?.dataset.generation);
  const overlay = document.createElement("pre");
  overlay.setAttribute("role", "alert");
  overlay.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 99; max-height: 60vh; margin: 0; padding: 1rem;
    overflow: auto; border-radius: 8px; background: #3b0d0c; color: #ffe3e0; white-space: pre-wrap`;

  const warningsFold = document.createElement("details");
  warningsFold.id = "lw.warnings";
  warningsFold.lang = "en";
  warningsFold.style.cssText = `flex: none; padding: 0.1rem 0.6rem; border-radius: 8px; background: #382d14; color: #ffe9b8; font-size: 0.8125rem`;
  overlay.className = warningsFold.className = "livingwiki-problems";
  const notInPrint = document.createElement("style");
  notInPrint.textContent = "@media print { .livingwiki-problems { display: none } }";
  document.head.append(notInPrint);

  /** @param {string[]} warnings Folded, since the page is still worth reading. */
  const showWarnings = (warnings) => {
    if (warnings.length === 0) return warningsFold.remove();
    const summary = document.createElement("summary");
    summary.textContent = `⚠ ${warnings.length} ${warnings.length === 1 ? "warning" : "warnings"}`;
    const text = document.createElement("pre");
    text.textContent = warnings.join("\n\n");
    text.style.cssText = `position: fixed; inset: 3.5rem 0.75rem auto auto; max-width: min(60rem, 100vw - 1.5rem); max-height: 60vh; margin: 0;
      padding: 0.8rem; overflow: auto; border-radius: 8px; background: #382d14; color: inherit; white-space: pre-wrap`;
    warningsFold.replaceChildren(summary, text);
    (document.querySelector(".masthead") ?? document.body).append(warningsFold);
  };

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  const follow = async () => {
    // The first question is answered at once, with any errors that stand already.
    for (let seen = 0; ;) {
      // A browser allows a host only six connections, so hidden tabs must not hold one.
      while (document.hidden) await pause(300);
      const state = await fetch(`/__livingwiki/changes?${seen}`)
        .then((reply) => reply.json())
        .catch(() => pause(1000));
      if (!state) continue;
      seen = state.generation;
      if (state.errors) {
        overlay.textContent = state.errors;
        document.body.append(overlay);
      } else if (seen !== shown) {
        return location.reload();
      } else {
        showWarnings(state.warnings);
      }
    }
  };

  addEventListener("load", follow);
}
