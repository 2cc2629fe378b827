// Folds runs of filler to a mark, and gives a page that has any a switch to show them.
// It is not deferred, so that the page is never drawn in the other state.
/* global livingwiki */
"use strict";

{
  const { element, preference, word } = livingwiki;
  const page = document.documentElement;
  page.dataset.filler = preference("filler") ?? "folded";

  const addSwitch = () => {
    const runs = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main .filler"));
    if (runs.length === 0) return;
    for (const run of runs) {
      run.title = run.textContent ?? "";
      run.addEventListener("click", () => run.classList.toggle("open"));
    }
    const box = Object.assign(element("input", { type: "checkbox", autocomplete: "off" }), { checked: page.dataset.filler === "shown" });
    box.addEventListener("change", () => (page.dataset.filler = preference("filler", box.checked ? "shown" : "folded") ?? ""));
    const label = element("label", { class: "filler-switch needs-script" }, [box, " ", word("show_filler")]);
    const facts = document.querySelector("main .full-text .facts") ?? document.querySelector("main > .facts");
    if (facts) facts.append(label);
    else document.querySelector("main h1")?.after(element("p", { class: "facts" }, [label]));
  };

  // The words come by a deferred script. A one-file export runs its scripts after the page is whole.
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", addSwitch);
  else livingwiki.load("assets/words.js").then(addSwitch);
}
