// What a wiki costs as it grows old, and what a second run saves. Each time is a ratio to another from the same run.
import { appendFileSync, copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { hugoSite } from "../build/hugo.mjs";
import { timeServe } from "../build/serve.mjs";
import { bytesUnder, filesUnder, write } from "../support/files.mjs";
import { binary, coldBuild, emptyCache, outputOf, timedRun } from "../support/livingwiki.mjs";
import { onPath, run, versionOf } from "../support/process.mjs";
import { kb, mb, mib, percent, progress, ratio, targets } from "../support/report.mjs";
import { inTurns } from "../support/statistics.mjs";
import { timeCalls } from "./mcp.mjs";

/**
 * @typedef {import("../sites/index.mjs").Sites} Sites
 * @typedef {[measure: string, target: string, result: string]} Row
 */

const [DAYS, FEW_DAYS] = [300, 30];
const [INBOX, PAPER, QUERY] = ["inbox/spark", "2610.06004", "前缀缓存"];

export const tools = () => [versionOf(onPath("hugo"), "version"), versionOf("git")];

/** @param {string} site */
const newestBriefing = (site) => `${INBOX}/${readdirSync(join(site, INBOX)).sort().at(-1)}`;

/**
 * Each command, with the most that it should take of a cold build when it is run again.
 * @param {string} site
 * @returns {[target: string, args: string[]][]}
 */
function commands(site) {
  const draft = `${site}-draft.txt`;
  copyFileSync(join(site, newestBriefing(site)), draft);
  return [
    ["0.15×", ["show", PAPER]],
    ["0.15×", ["pending"]],
    ["0.15×", ["search", QUERY]],
    ["0.15×", ["check", draft]],
    ["0.05×", ["diff", "v3.60", "v3.61"]],
  ];
}

/**
 * @param {Sites} sites
 * @returns {Promise<Row[]>}
 */
async function runAgainRows(sites) {
  progress(`running each command again, at ${DAYS} days`);
  const site = sites.grown(DAYS);
  const [source, all] = [newestBriefing(site), commands(site)];
  const afterEdit = (/** @type {string[]} */ args) => () => {
    appendFileSync(join(site, source), "\n补上一句。\n");
    return timedRun(site, ...args);
  };
  const [cold, ...again] = inTurns(() => coldBuild(site), ...all.map(([, args]) => afterEdit(args)));
  const pages = filesUnder(outputOf(site)).filter(({ path }) => path.endsWith(".html"));
  const largest = pages.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  const cacheBytes = bytesUnder(/** @type {string} */ (process.env.LIVINGWIKI_CACHE));

  const calls = [
    { name: "show", arguments: { refs: [PAPER] } },
    { name: "search", arguments: { query: QUERY } },
  ];
  const called = await timeCalls(site, calls);
  const served = await timeServe(site, { source, url: `briefings/${source.replace(/txt$/, "html")}` });
  run("git", ["-C", site, "checkout", "--quiet", "."]);
  return [
    ["A cold build: peak memory", "350 MiB", mib(cold.peakBytes)],
    ["Its largest page", "500 KB", `${kb(largest.bytes)} (${largest.path})`],
    ["Its cache", "–", mb(cacheBytes)],
    ...all.map(([target, [name]], at) => [`\`${name}\`, after one briefing was edited`, target, ratio(again[at].seconds, cold.seconds)]),
    ...calls.map(({ name }, at) => [`\`${name}\`, as a call to a running \`mcp\``, "0.01×", ratio(called[at], cold.seconds)]),
    ["One edit under `serve`, to the page", "0.1×", "reason" in served ? served.reason : ratio(served.seconds, cold.seconds)],
  ];
}

/**
 * @param {Sites} sites
 * @returns {Row[]}
 */
function nextDayRows(sites) {
  progress("building after one more day");
  const site = sites.grown(DAYS + 1);
  const goTo = (/** @type {string} */ revision) => run("git", ["-C", site, "checkout", "--quiet", "--detach", revision]);
  let summary = "";
  const nextDay = () => {
    goTo("main");
    const start = performance.now();
    summary = run(binary(), ["--root", site, "build"]).stderr;
    return { seconds: (performance.now() - start) / 1000, cpuSeconds: 0, peakBytes: 0 };
  };
  // A day has two commits.
  const [cold, next] = inTurns(() => goTo("main~2") && coldBuild(site), nextDay);
  const [, files, written] = /** @type {RegExpMatchArray} */ (summary.match(/Built (\d+) files \((\d+) written/)).map(Number);
  return [
    ["A build after one more day", "0.4×", ratio(next.seconds, cold.seconds)],
    ["The files that it rewrites", "5%", `${percent(written / files)} (${written} of ${files})`],
  ];
}

/**
 * @param {Sites} sites
 * @returns {Row[]}
 */
function coldRows(sites) {
  progress(`running each command cold, at ${FEW_DAYS} days and at ${DAYS}`);
  const [young, old] = [FEW_DAYS, DAYS].map((days) => {
    const site = sites.grown(days);
    const cold = (/** @type {string[]} */ args) => () => {
      emptyCache();
      return timedRun(site, ...args);
    };
    return [["build", () => coldBuild(site)], ...commands(site).map(([, args]) => [args[0], cold(args)])];
  });
  return young.map(([name, job], at) => {
    const [few, many] = inTurns(job, old[at][1]);
    return [`\`${name}\`, cold, against ${FEW_DAYS} days: CPU time`, "13×", ratio(many.cpuSeconds, few.cpuSeconds)];
  });
}

/**
 * @param {Sites} sites
 * @returns {Row[]}
 */
function digestsRows({ digests, corpus, folder }) {
  progress("building digests, in turns with Hugo");
  const newest = filesUnder(join(digests, "digests")).findLast(({ path }) => /\d{4}-\d\d-\d\d.*\.md$/.test(path));
  const original = join(digests, "digests", newest.path);
  let copies = 0;
  const withOneMore = () => {
    write(original.replace(/\.md$/, `-copy-${++copies}.md`), readFileSync(original));
    return timedRun(digests, "build");
  };
  const [cold, again, hugo] = inTurns(() => coldBuild(digests), withOneMore, hugoSite(join(folder, "hugo"), corpus.files));
  return [
    ["`digests`, cold, against Hugo", "0.4×", ratio(cold.seconds, hugo.seconds)],
    ["Its peak memory; its files", "200 MiB; 7,000", `${mib(cold.peakBytes)}; ${filesUnder(outputOf(digests)).length}`],
    ["`digests` after one more file, against Hugo", "0.2×", ratio(again.seconds, hugo.seconds)],
  ];
}

/**
 * @param {Sites} sites
 * @returns {Promise<string[]>}
 */
export async function measure(sites) {
  return [targets([...(await runAgainRows(sites)), ...nextDayRows(sites), ...coldRows(sites)]), targets(digestsRows(sites))];
}
