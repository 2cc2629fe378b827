// Keeps the reader's place and open folds in the history, for Back, reload and a save under `serve`.
/* global livingwiki */
"use strict";

{
  /** @typedef {{folds?: string[], scrolled?: number, hunk?: [index: number, top: number]}} Place */
  const path = livingwiki.here().pathname;
  /** @type {Place | null} Where to put the reader, until they do something themselves. */
  let awaited = history.state;
  let timer = 0;

  /** Each fold under a name that survives an edit elsewhere on the page. */
  const folds = () => {
    const counts = new Map();
    return [...document.querySelectorAll("main :is(details, .hunk, .filler)")].map((fold) => {
      // A summary's digits are counts, which an edit may change.
      const name = `${fold.closest("[id]")?.id} ${fold.querySelector("summary")?.textContent?.replace(/\d/g, "") ?? fold.localName}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return { fold, key: `${name} ${counts.get(name)}` };
    });
  };

  /** A long comparison guesses the height of what is off screen, so its place is kept by a change. */
  const hunksOfLongList = () => [...document.querySelectorAll(".changes.long .hunk")];

  /** @returns {Place["hunk"]} */
  const hunkInView = () => {
    const isInView = (/** @type {Element} */ one) => one.getBoundingClientRect().bottom > 0;
    const section = [...document.querySelectorAll(".changes.long .changed")].find(isInView);
    const hunk = [...(section?.querySelectorAll(".hunk") ?? [])].findLast(
      (one, index) => index === 0 || one.getBoundingClientRect().top < 0,
    );
    return hunk && [hunksOfLongList().indexOf(hunk), hunk.getBoundingClientRect().top];
  };

  const keep = () => {
    // In a one-file export, the address is the next page's by the time that this one unloads.
    if (livingwiki.here().pathname !== path) return;
    const open = folds().filter(({ fold }) => fold.matches("[open], .open"));
    const place = { ...history.state, folds: open.map(({ key }) => key), scrolled: scrollY, hunk: hunkInView() };
    const stored = history.state ?? { folds: [], scrolled: 0 };
    // A write counts as a navigation, which could get in the way of Back.
    if (JSON.stringify(place) !== JSON.stringify(stored)) history.replaceState(place, "");
  };

  const restore = () => {
    if (!awaited?.folds) return;
    const open = new Set(awaited.folds);
    for (const { fold, key } of folds()) {
      if (fold instanceof HTMLDetailsElement) fold.open = open.has(key);
      else fold.classList.toggle("open", open.has(key));
    }
    const [index = -1, top = 0] = awaited.hunk ?? [];
    const hunk = hunksOfLongList()[index];
    hunk?.scrollIntoView();
    scrollTo(0, hunk ? scrollY + hunk.getBoundingClientRect().top - top : (awaited.scrolled ?? 0));
  };

  const keepSoon = () => {
    clearTimeout(timer);
    // Safari refuses to change the history many times a second.
    timer = setTimeout(keep, 150);
  };

  addEventListener("scroll", keepSoon);
  // A click may leave the page, or open a fold once it has been handled.
  addEventListener("click", keep, true);
  for (const type of ["click", "toggle"]) addEventListener(type, keepSoon, true);
  addEventListener("beforeunload", keep);
  for (const type of ["pointerdown", "keydown", "wheel", "input"])
    addEventListener(type, () => (awaited = null), { capture: true, passive: true });
  addEventListener("popstate", () => {
    // The timer would store the place in the entry just left as this one's.
    clearTimeout(timer);
    awaited = history.state;
  });
  addEventListener("livingwiki:drawn", restore);
  restore();
}
