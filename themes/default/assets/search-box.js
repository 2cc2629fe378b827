// The search box on every page. Nothing of the search is loaded until the reader types.
/* global livingwiki, LwResults */
"use strict";

{
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search-box"));
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const everything = livingwiki.element("a", { class: "everything" }, [livingwiki.word("search_all")]);
  const panel = livingwiki.element("div", { class: "results panel", hidden: "", tabindex: "-1" }, [everything]);
  /** @type {InstanceType<typeof LwResults> | undefined} */
  let results;
  /** The query that the panel shows, or is about to. */
  let asked = "";
  let isImeEnter = false;

  const update = async () => {
    panel.hidden = field.value.trim() === "";
    everything.href = livingwiki.url(`search.html?${new URLSearchParams({ q: field.value })}`);
    try {
      await livingwiki.require("search-results");
    } catch {
      // The search page reports what is wrong.
      return;
    }
    results ??= new LwResults(panel, field);
    if (asked !== field.value || panel.querySelector(".error")) results.show((asked = field.value));
  };

  /** The reader is done with the list, so Back and reload no longer bring it up. */
  const dismiss = () => {
    if (!panel.hidden && history.state?.searchBox) history.replaceState({ ...history.state, searchBox: undefined }, "");
    panel.hidden = true;
  };

  /** After Back from a hit, shows its list again. */
  const restore = () => {
    if (!history.state?.searchBox) return;
    [field.value, asked] = [history.state.searchBox.query, ""];
    update();
  };

  form.append(panel);
  restore();
  // On a slow link, the reader may have typed before this script came.
  if (field.value && document.activeElement === field) update();
  addEventListener("popstate", restore);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || update());
  field.addEventListener("compositionend", update);
  field.addEventListener("focus", () => {
    // The site may have been rebuilt since the list was last open.
    if (panel.hidden) asked = "";
    if (field.value) update();
  });
  // Safari ends the composition first, and marks its Enter only by this key code.
  field.addEventListener("keydown", (event) => (isImeEnter = event.isComposing || event.keyCode === 229));
  field.addEventListener("keyup", () => (isImeEnter = false));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isImeEnter) return;
    await update();
    if (results) results.openFirst();
    else location.assign(everything.href);
  });
  panel.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && (panel.hidden = true));
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => form.contains(/** @type {Node} */ (target)) || dismiss());
  }

  document.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey ? event.key.toLowerCase() === "k" : event.key === "/" && !livingwiki.isTyping(event);
    if (isShortcut) {
      event.preventDefault();
      const shown = /** @type {HTMLInputElement} */ (document.querySelector(".search-page [name=q]") ?? field);
      shown.focus();
      shown.select();
    } else if (event.key === "Escape" && !event.isComposing && !panel.hidden) {
      event.preventDefault();
      field.focus();
      dismiss();
    }
  });
}
