// The share of a build that goes to tracing filings and disputes, by `build --timings`.
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, graphOf, outputOf } from "../support/livingwiki.mjs";
import { run } from "../support/process.mjs";
import { Random } from "../support/random.mjs";
import { ratio } from "../support/report.mjs";
import { median, sum } from "../support/statistics.mjs";

const STAGES = ["trace filings and disputes", "list what is left"];
const RUNS = 3;
const WORDING_CHARS = 200;

/**
 * Makes a generated year's items like the team's: half have no paper, and every filing has a
 * wording. Half of the wordings are cut from today's text of their section, and so are there.
 * @param {string} site
 * @param {import("../sites/corpus.mjs").Corpus} corpus
 */
function addWordings(site, corpus) {
  const random = new Random(5);
  const chapter = readFileSync(join(site, "llm-infra.md"), "utf8").split("\n## ")[1];
  const sections = chapter.split("\n### ").map((text) => text.trim().split("\n\n").slice(1));
  const wording = (number) =>
    (random.below(2) ? random.pick(sections[number]) : corpus.prose(4, random))
      .replace(/[（）()「」【】§`*]/g, " ")
      .slice(0, WORDING_CHARS)
      .replace(/arXiv:[\d.]*$/, "");
  const withoutPaper = (item) => item.replace(/arXiv \d{4}\.\d{5} /, "").replace(/^\*\*(URL|arXiv 号)\*\*.*$/gm, "");
  for (const name of readdirSync(join(site, "inbox")).sort()) {
    const path = join(site, "inbox", name);
    const items = readFileSync(path, "utf8").split("\n### 增量 ");
    const text = items.map((item, index) => (index % 2 ? withoutPaper(item) : item)).join("\n### 增量 ");
    writeFileSync(
      path,
      text.replace(/^- §1\.\((\d+)\)$/gm, (filing, number) => `${filing}（${wording(number)}）`),
    );
  }
}

/** @param {string} site */
function shareOfTracing(site) {
  const builds = Array.from({ length: RUNS }, () => {
    rmSync(outputOf(site), { recursive: true, force: true });
    const start = performance.now();
    const { stderr } = run(binary(), ["--root", site, "build", "--timings"]);
    const seconds = (performance.now() - start) / 1000;
    const stage = (name) => Number(String(stderr).match(new RegExp(`(\\d+) ms  ${name}`))[1]) / 1000;
    return { seconds, tracing: sum(STAGES.map(stage)) };
  });
  return ratio(median(builds.map(({ tracing }) => tracing)), median(builds.map(({ seconds }) => seconds)));
}

/**
 * @param {string} site A generated year, whose briefings this rewrites.
 * @param {import("../sites/corpus.mjs").Corpus} corpus
 * @returns {[measure: string, target: string, result: string]}
 */
export function tracingRow(site, corpus) {
  // Topics would lengthen the build, and so flatter the share.
  const config = join(site, "site.toml");
  writeFileSync(config, readFileSync(config, "utf8").split("[topics]")[0]);
  addWordings(site, corpus);
  const filings = graphOf(site).briefings.flatMap(({ items }) => items.flatMap((item) => item.filed_under));
  const inferred = filings.filter(({ basis }) => basis === "wording");
  // Wordings that were not read, or never found, would be cheap to trace.
  if (!["landed", "already", "pending"].every((wanted) => inferred.some(({ status }) => status === wanted))) {
    throw new Error("the wordings of the generated year were not traced");
  }
  const measure = `Tracing its ${filings.length} filings, ${inferred.length} of them by wording, against the whole build`;
  return [measure, "0.1×", shareOfTracing(site)];
}
