// A copy button on each block of code.
/* global livingwiki */
"use strict";

for (const code of document.querySelectorAll("main :not(.text) > pre > code")) {
  const button = livingwiki.element("button", { type: "button", class: "copy", "aria-live": "polite" }, [livingwiki.word("copy")]);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = livingwiki.word("copied");
    } catch {
      // Plain HTTP has no clipboard, so the reader gets the text selected.
      getSelection()?.selectAllChildren(code);
      button.textContent = livingwiki.word("copy_failed");
    }
    setTimeout(() => (button.textContent = livingwiki.word("copy")), 2000);
  });
  code.parentElement?.before(livingwiki.element("div", { class: "copy-bar" }, [button]));
}
