// Sends a link to the page of a long section that has its anchor today.
/* global livingwiki */
"use strict";

{
  const path = /** @type {HTMLElement} */ (document.querySelector("[data-anchors]")).dataset.anchors ?? "";

  const follow = async () => {
    const { hash } = livingwiki.here();
    const anchor = new URLSearchParams(`id=${hash.slice(1)}`).get("id");
    if (!anchor || document.getElementById(anchor)) return;
    /** @type {[url: string, anchors: string[]][]} */
    const pages = await livingwiki.load(path).catch(() => []);
    const [url] = pages.find(([, anchors]) => anchors.includes(anchor)) ?? [];
    if (url) location.replace(livingwiki.url(url + hash));
  };

  addEventListener("hashchange", follow);
  follow();
}
