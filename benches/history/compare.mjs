// How long compare.html takes to draw, from the start of a cold navigation.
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
  return drawnAt / 1000;
}

/**
 * @param {string} output
 * @param {string} doc
 * @param {[string, string][]} pairs Labels of versions that differ.
 * @returns {Promise<number>} The median, in seconds.
 */
export function timeComparisons(output, doc, pairs) {
  const timeAll = async (visit) => {
    const times = [];
    for (const pair of pairs) times.push(await visit(`${doc}/compare.html#${pair.join("..")}`, secondsToDraw));
    return median(times);
  };
  return browse(output, timeAll, noteWhenDrawn);
}
