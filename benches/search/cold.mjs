// What a reader's first query costs, and what it displays.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { browse } from "../support/browser.mjs";
import { sum } from "../support/statistics.mjs";

/**
 * @typedef {{url: string, snippet: string, exact: boolean, isNote: boolean}} DisplayedHit
 *
 * @typedef {object} ColdQuery Its bytes are gzipped.
 * @property {DisplayedHit[]} displayed
 * @property {number} earlyBytes Of the index, loaded before the query.
 * @property {number} indexBytes
 * @property {number} scriptBytes
 * @property {number} seconds Of the main thread's own CPU time, which other processes on the same cores do not lengthen.
 */

/**
 * @param {string} output
 * @param {import("./engines.mjs").Engine} engine
 * @param {{text: string}[]} queries
 * @param {string} [address] Of the page to ask from. No bytes are counted for one on disk.
 * @returns {Promise<ColdQuery[]>}
 */
export function coldQueries(output, { firstScreen, isIndex }, queries, address = "index.html") {
  const gzipped = (paths) => sum(paths.map((path) => gzipSync(readFileSync(join(output, path))).length));
  const ask = async (text, page, served) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () => (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    // The page's own first paint is not the query's work, nor is the setup of the driver's first call.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(() => done()))));
    const early = served.splice(0);
    const start = await busy();
    const displayed = await page.evaluate(firstScreen, text);
    return {
      seconds: (await busy()) - start,
      displayed,
      earlyBytes: gzipped(early.filter(isIndex)),
      indexBytes: gzipped(served.filter(isIndex)),
      scriptBytes: gzipped(served.filter((path) => !isIndex(path))),
    };
  };
  return browse(output, async (visit) => {
    const results = [];
    for (const { text } of queries) results.push(await visit(address, (page, served) => ask(text, page, served)));
    return results;
  });
}
