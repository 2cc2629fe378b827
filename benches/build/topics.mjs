// What topics add to a build. They are the commonest names of the text, which is the hard case.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeBriefing } from "../sites/year.mjs";
import { filesUnder, sharesRewritten } from "../support/files.mjs";
import { coldBuild, graphOf, outputOf, rebuild } from "../support/livingwiki.mjs";
import { mb, percent, progress, ratio } from "../support/report.mjs";
import { inTurns, median, sum } from "../support/statistics.mjs";

const TOPICS = 300;
const MORE_DAYS = 3;
/** A topic's page holds its current month, and so is larger late in one. */
const DAYS_TO_LATE_IN_THE_MONTH = 18;

/** @param {string} folder */
function commonestNames(folder) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { path } of filesUnder(folder)) {
    // The words of the briefings' own form stand beside digits, and are no names.
    const names = readFileSync(join(folder, path), "utf8").match(/(?<= )[a-z]*[A-Z][A-Za-z]+(?= [\u4e00-\u9fff])/g) ?? [];
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOPICS)
    .map(([name]) => name);
}

/**
 * @param {string} site The generated year. It is left with its topics, and some more briefings.
 * @param {import("../sites/corpus.mjs").Corpus} corpus
 * @param {number} nextDay The first day that has no briefing yet.
 */
export function topicRows(site, corpus, nextDay) {
  progress("building the year with topics");
  const config = join(site, "site.toml");
  const without = readFileSync(config, "utf8");
  const table = commonestNames(join(site, "inbox"))
    .map((name) => `${name} = []\n`)
    .join("");
  const buildWith = (/** @type {string} */ text) => () => {
    writeFileSync(config, text);
    return coldBuild(site);
  };
  const [plain, withTopics] = inTurns(buildWith(without), buildWith(`${without}\n[topics]\n${table}`));
  const mentions = sum(graphOf(site).topics.map((topic) => topic.mentions));
  const measure = `The year with ${TOPICS} topics (${mentions.toLocaleString("en")} mentions) against none`;
  const pages = filesUnder(outputOf(site)).filter(({ path }) => path.endsWith(".html"));
  const largest = pages.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  const rewrittenFrom = (/** @type {number} */ firstDay) => {
    for (let day = nextDay; day < firstDay; day++) writeBriefing(site, corpus, day);
    rebuild(site);
    const steps = Array.from({ length: MORE_DAYS }, (_, index) => () => {
      writeBriefing(site, corpus, firstDay + index);
      rebuild(site);
    });
    return percent(median(sharesRewritten(outputOf(site), steps)));
  };
  return [
    [measure, "1.25×", ratio(withTopics.seconds, plain.seconds)],
    ["Its largest page", "1 MB", `${mb(largest.bytes)} (${largest.path})`],
    [`Its output rewritten by one more briefing, median of ${MORE_DAYS}`, "under 5%", rewrittenFrom(nextDay)],
    ["The same, late in a month", "under 5%", rewrittenFrom(nextDay + DAYS_TO_LATE_IN_THE_MONTH)],
  ];
}
