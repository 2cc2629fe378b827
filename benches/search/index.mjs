// The search benchmark: how right and how cheap a query is on the digests, beside Pagefind.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeYearWithInbox } from "../sites/inbox.mjs";
import { browse } from "../support/browser.mjs";
import { bytesUnder, filesUnder, sharesRewritten } from "../support/files.mjs";
import { graphOf, outputOf, rebuild } from "../support/livingwiki.mjs";
import { onPath, versionOf } from "../support/process.mjs";
import { duration, kb, mb, percent, progress, table, targets } from "../support/report.mjs";
import { median, quantile } from "../support/statistics.mjs";
import { coldQueries } from "./cold.mjs";
import { LIVINGWIKI, PAGEFIND, addPagefind, pagefindVersion } from "./engines.mjs";
import { drawKnownItems } from "./known.mjs";
import { drawQueries } from "./queries.mjs";
import { scoreKnownItems, scoreQuestions } from "./questions.mjs";
import { score } from "./score.mjs";
import { readNotes } from "./truth.mjs";

/** @typedef {Awaited<ReturnType<typeof score>>} Score */

const [QUERIES, FEWER_QUERIES, LAST_DAYS] = [300, 100, 5];

export const tools = () => [versionOf(onPath("chromium")), pagefindVersion()];

/**
 * @param {import("./cold.mjs").ColdQuery[]} cold
 * @param {"indexBytes" | "scriptBytes" | "earlyBytes" | "seconds"} figure
 * @param {number} share
 */
const quantileOf = (cold, figure, share) =>
  quantile(
    cold.map((query) => query[figure]),
    share,
  );

/**
 * Copies the digests to `site` without their last days, then adds those one by one.
 * @param {string} site
 * @param {string} digests
 */
function rewrittenByDay(site, digests) {
  const copy = (path) => cpSync(join(digests, path), join(site, path), { recursive: true });
  const days = readdirSync(join(digests, "digests"))
    .sort()
    .map((day) => join("digests", day));
  for (const path of [...days.slice(0, -LAST_DAYS), "site.toml"]) copy(path);
  rebuild(site);
  const steps = days.slice(-LAST_DAYS).map((day) => () => {
    copy(day);
    rebuild(site);
  });
  return sharesRewritten(join(outputOf(site), "search"), steps);
}

/** @param {Record<string, Score>} scores */
function comparison(scores) {
  const quality = ["Recall, Chinese and ids", "Recall", "Precision", "Snippets with the match"];
  const rows = Object.entries(scores).map(([name, { strictRecall, recall, precision, snippets, cold }]) => [
    name,
    ...[strictRecall, recall, precision, snippets].map(percent),
    ...[0.5, 0.95].map((share) => kb(quantileOf(cold, "indexBytes", share))),
    kb(quantileOf(cold, "scriptBytes", 0.5)),
  ]);
  return table(["Engine", ...quality, "First query, median", "p95", "Scripts"], rows);
}

/**
 * @param {import("../sites/index.mjs").Sites} sites
 * @param {{text: string}[]} queries
 * @returns {Promise<[string, string, string][]>}
 */
async function yearWithInbox(sites, queries) {
  const site = join(sites.folder, "year-with-inbox");
  const textBytes = await writeYearWithInbox(site, sites.corpus);
  rebuild(site);
  const cold = await coldQueries(outputOf(site), LIVINGWIKI, queries);
  const rows = [
    [
      `A generated year with its inbox (${mb(textBytes)}) and \`max_files = 20000\`: files`,
      "20000",
      String(filesUnder(outputOf(site)).length),
    ],
    ["Its output", "700 MB", mb(bytesUnder(outputOf(site)))],
    ["Index loaded by its first query, median", "–", kb(quantileOf(cold, "indexBytes", 0.5))],
  ];
  rmSync(site, { recursive: true });
  return rows;
}

/**
 * Both engines on the queries that people type. Pagefind must have indexed the digests.
 * @param {import("../sites/index.mjs").Sites} sites
 * @param {import("./known.mjs").KnownItem[]} items
 */
async function asPeopleType(sites, items) {
  const briefings = outputOf(sites.briefings);
  rebuild(sites.briefings);
  addPagefind(briefings, "briefings/inbox/**/*.html");
  const rows = [["Target", "all", "90%", "–", "–", "–", "200 KB", "–"]];
  for (const [name, engine] of Object.entries({ livingwiki: LIVINGWIKI, Pagefind: PAGEFIND })) {
    const { count, missed } = await scoreQuestions(briefings, engine, sites.questions);
    const { shareFound, ofForm } = await scoreKnownItems(outputOf(sites.digests), engine, items);
    rows.push([
      name,
      `${count - missed.length} of ${count}`,
      ...[undefined, "reordered", "unspaced", "question"].map((form) => percent(shareFound(form))),
      ...[0.5, 0.95].map((share) => kb(quantileOf(ofForm("question"), "indexBytes", share))),
    ]);
  }
  const header = [
    "Engine",
    "Questions answered",
    "Known items found",
    "Reordered",
    "Unspaced",
    "In a question",
    "First question, median",
    "p95",
  ];
  return table(header, rows);
}

/** @param {Score["wrong"]} wrong */
function mistakes(wrong) {
  if (wrong.length === 0) return "livingwiki got no query wrong.";
  const cell = (urls) => (urls.length > 0 ? `${urls.length}, such as ${urls[0]}` : "0");
  const rows = wrong.map(({ text, truth, missed, extra, blind }) => [
    `\`${text}\``,
    String(truth.size),
    ...[missed, extra, blind].map(cell),
  ]);
  return table(["Query that livingwiki got wrong", "True pages", "Missed", "Extra", "Snippets without it"], rows);
}

/**
 * @param {import("../sites/index.mjs").Sites} sites
 * @returns {Promise<string[]>}
 */
export async function measure(sites) {
  const output = outputOf(sites.digests);
  rebuild(sites.digests);
  const [searchBytes, files] = [bytesUnder(join(output, "search")), filesUnder(output).length];
  const urls = graphOf(sites.digests).notes.map(({ url }) => url);
  const notes = await browse(output, (visit) => visit("index.html", (page) => readNotes(page, urls)));
  const queries = drawQueries(notes, QUERIES);

  progress("querying livingwiki");
  const ours = await score(output, LIVINGWIKI, queries);
  const onDisk = await coldQueries(output, LIVINGWIKI, queries.slice(0, FEWER_QUERIES), pathToFileURL(join(output, "index.html")).href);
  progress("querying Pagefind");
  addPagefind(output, "notes/digests/**/*.html");
  const theirs = await score(output, PAGEFIND, queries);
  progress("asking both as people type");
  const typed = await asPeopleType(sites, drawKnownItems(notes, QUERIES));
  progress("adding the last days one by one");
  const rewritten = rewrittenByDay(join(sites.folder, "day-by-day"), sites.digests);
  rebuild(sites.tenfold);
  progress("querying ten times the text");
  const tenfold = await coldQueries(outputOf(sites.tenfold), LIVINGWIKI, queries.slice(0, FEWER_QUERIES));
  rmSync(outputOf(sites.tenfold), { recursive: true });
  progress("querying a year with its inbox");
  const year = await yearWithInbox(sites, queries.slice(0, FEWER_QUERIES));

  const { cold } = ours;
  return [
    `${queries.length} queries on ${notes.length} pages, and the first ${tenfold.length} on ten times the text. ` +
      "Recall and precision count pages, and are means over the queries. Bytes loaded are gzipped.",
    targets([
      ["Recall, Chinese and ids", "100%", percent(ours.strictRecall)],
      ["Recall, overall", "100%", percent(ours.recall)],
      ["Precision of exact hits", "100%", percent(ours.precision)],
      ["Precision of those displayed", "100%", percent(ours.displayedPrecision)],
      ["Displayed snippets that hold the match", "100%", percent(ours.snippets)],
      ["Index loaded by a first query, median", "100 KB", kb(quantileOf(cold, "indexBytes", 0.5))],
      ["Index loaded by a first query, p95", "200 KB", kb(quantileOf(cold, "indexBytes", 0.95))],
      ["Scripts loaded by a first query", "–", kb(quantileOf(cold, "scriptBytes", 0.5))],
      ["Index loaded at ten times the text, median", "400 KB", kb(quantileOf(tenfold, "indexBytes", 0.5))],
      ["Main-thread time of a cold query, p95", "50 ms", duration(quantileOf(cold, "seconds", 0.95))],
      [
        `The same from disk, where no worker can start, on ${onDisk.length} queries`,
        "50 ms",
        duration(quantileOf(onDisk, "seconds", 0.95)),
      ],
      ["Index loaded before searching", "none", kb(quantileOf(cold, "earlyBytes", 1))],
      [
        `Search bytes rewritten by one more day, median of ${LAST_DAYS}`,
        "under 10%",
        `${percent(median(rewritten))} (at most ${percent(Math.max(...rewritten))})`,
      ],
      ["The search files of `digests`", "50 MB", mb(searchBytes)],
      ["All its files", "7000", String(files)],
      ...year,
    ]),
    comparison({ livingwiki: ours, Pagefind: theirs }),
    typed,
    mistakes(ours.wrong),
  ];
}
