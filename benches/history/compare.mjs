// How long compare.html takes to draw, in a browser that has nothing cached.
import { browse } from "../support/browser.mjs";
import { median } from "../support/statistics.mjs";

/** Runs in the browser, where the clock is free of the driver's delays. */
function noteWhenDrawn() {
  new MutationObserver(() => {
    if (document.querySelector(".changes[aria-busy=false]")) globalThis.drawnAt ??= performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

/** @param {import("../support/browser.mjs").Page} page */
async function secondsToDraw(page) {
  const drawnAt = await (await page.waitForFunction(() => globalThis.drawnAt)).jsonValue();
  // An error message is drawn quickly too.
  const isComparison = await page.evaluate(() => Boolean(document.querySelector(".changes :is(ins, del)")));
  if (!isComparison) throw new Error(`${page.url()} shows no changes`);
  const openedAt = await page.evaluate(() => performance.getEntriesByType("navigation")[0].domContentLoadedEventStart);
  return { sinceOpen: (drawnAt - openedAt) / 1000, sinceNavigation: drawnAt / 1000 };
}

/**
 * @param {string} output
 * @param {string} doc
 * @param {[string, string][]} pairs Labels of versions that differ.
 * @returns {Promise<{sinceOpen: number, sinceNavigation: number}>} Medians, in seconds. The page is open before any history is loaded.
 */
export function timeComparisons(output, doc, pairs) {
  const timeAll = async (visit) => {
    const times = [];
    for (const pair of pairs) times.push(await visit(`${doc}/compare.html#${pair.join("..")}`, secondsToDraw));
    return { sinceOpen: median(times.map((time) => time.sinceOpen)), sinceNavigation: median(times.map((time) => time.sinceNavigation)) };
  };
  return browse(output, timeAll, noteWhenDrawn);
}
