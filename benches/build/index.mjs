// The build benchmark. Times drift between machines, so each is a ratio to another from the same run.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DAYS, VERSIONS } from "../sites/living-doc.mjs";
import { writeBriefing, writeYear } from "../sites/year.mjs";
import { bytesUnder, filesUnder, sharesRewritten } from "../support/files.mjs";
import { coldBuild, graphOf, outputOf, rebuild } from "../support/livingwiki.mjs";
import { onPath, versionOf } from "../support/process.mjs";
import { mb, mib, percent, progress, ratio, targets } from "../support/report.mjs";
import { inTurns, median } from "../support/statistics.mjs";
import { growthRows } from "./growth.mjs";
import { hugoSite } from "./hugo.mjs";
import { screenshotRows } from "./screenshots.mjs";
import { timeServe } from "./serve.mjs";
import { topicRows } from "./topics.mjs";
import { tracingRow } from "./tracing.mjs";

/** @typedef {import("../sites/index.mjs").Sites} Sites */

const MORE_DAYS = 5;

export const tools = () => [versionOf(onPath("hugo"), "version"), versionOf("git"), versionOf(onPath("chromium"))];

/** @param {string} site */
const textOf = (site) => bytesUnder(join(site, "digests"));

/**
 * @param {Sites} sites
 * @param {number} digestsSeconds
 */
function tenfoldRows({ tenfold }, digestsSeconds) {
  progress("building ten times the text");
  const { seconds, peakBytes } = coldBuild(tenfold);
  rmSync(outputOf(tenfold), { recursive: true });
  return [
    [`Ten times the text (${mb(textOf(tenfold))}) against \`digests\``, "11×", ratio(seconds, digestsSeconds)],
    ["Its peak memory", "1200 MiB", mib(peakBytes)],
  ];
}

/**
 * @param {Sites} sites
 * @param {number} digestsSeconds
 */
async function yearRows({ folder, corpus, digests }, digestsSeconds) {
  progress("building a generated year");
  const site = join(folder, "year");
  const textBytes = await writeYear(site, corpus);
  const [cold] = inTurns(() => coldBuild(site));
  const { docs, briefings } = graphOf(site);
  // Text that was not understood would be cheap to build.
  const isFiled = ({ items }) => items.length > 0 && items.every((item) => item.filed_under.length > 0);
  if (briefings.filter(isFiled).length !== DAYS || docs[0].versions.length !== VERSIONS) {
    throw new Error("the build did not find all the filings and versions of the generated year");
  }
  const pages = filesUnder(outputOf(site)).filter(({ path }) => path.endsWith(".html"));
  const largest = pages.reduce((a, b) => (b.bytes > a.bytes ? b : a));

  progress("adding briefings one by one");
  const steps = Array.from({ length: MORE_DAYS }, (_, index) => () => {
    writeBriefing(site, corpus, DAYS + index);
    rebuild(site);
  });
  const rewritten = sharesRewritten(outputOf(site), steps);
  progress("saving a briefing, then the doc, under serve");
  const newest = briefings.reduce((a, b) => (b.date > a.date ? b : a));
  // What is added to the end of the doc lands in its last section.
  const saved = { "a briefing": newest, "the doc": { source: "llm-infra.md", url: "llm-infra/sections/ix.html" } };
  const served = [];
  for (const [name, file] of Object.entries(saved)) {
    const outcome = await timeServe(site, file);
    const result = "reason" in outcome ? `not measured (${outcome.reason})` : ratio(outcome.seconds, cold.seconds);
    served.push([`\`serve\`, from saving ${name} to its new page, against a cold build`, "0.1×", result]);
  }

  return [
    [
      `A generated year (${mb(textBytes)} of distinct text): time for each MB against \`digests\``,
      "2×",
      ratio((cold.seconds * 1e6) / textBytes, (digestsSeconds * 1e6) / textOf(digests)),
    ],
    ["Its peak memory", "–", mib(cold.peakBytes)],
    ["Its largest page", "1 MB", `${mb(largest.bytes)} (${largest.path})`],
    [
      `Output rewritten by one more briefing, median of ${MORE_DAYS}`,
      "under 5%",
      `${percent(median(rewritten))} (at most ${percent(Math.max(...rewritten))})`,
    ],
    ...served,
    ...topicRows(site, corpus, DAYS + MORE_DAYS),
    tracingRow(site, corpus),
  ];
}

/**
 * @param {Sites} sites
 * @returns {Promise<string[]>}
 */
export async function measure(sites) {
  progress("building digests, in turns with Hugo");
  const [ours, hugo, oneThread, twoThreads] = inTurns(
    () => coldBuild(sites.digests),
    hugoSite(join(sites.folder, "hugo"), sites.corpus.files),
    () => coldBuild(sites.digests, { RAYON_NUM_THREADS: "1" }),
    () => coldBuild(sites.digests, { RAYON_NUM_THREADS: "2" }),
  );
  const rows = [
    [`Building \`digests\` (${mb(textOf(sites.digests))}) against Hugo`, "0.3×", ratio(ours.seconds, hugo.seconds)],
    ["Its peak memory", "200 MiB", `${mib(ours.peakBytes)} (Hugo: ${mib(hugo.peakBytes)})`],
    ["One thread against two", "at least 1.7×", ratio(oneThread.seconds, twoThreads.seconds)],
    ...tenfoldRows(sites, ours.seconds),
    ...(await yearRows(sites, ours.seconds)),
    ...growthRows(sites.folder),
    ...(await screenshotRows(sites)),
  ];
  return [targets(rows)];
}
