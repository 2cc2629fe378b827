// The history benchmark: what hundreds of versions cost, on a real doc and on a generated one.
import { statSync } from "node:fs";
import { join } from "node:path";
import { writeIdListDoc } from "../sites/id-list.mjs";
import { VERSIONS, writeLivingDoc } from "../sites/living-doc.mjs";
import { bytesUnder } from "../support/files.mjs";
import { coldBuild, graphOf, outputOf } from "../support/livingwiki.mjs";
import { onPath, timed, versionOf } from "../support/process.mjs";
import { duration, kb, mb, mib, progress, ratio, targets } from "../support/report.mjs";
import { inTurns } from "../support/statistics.mjs";
import { timeComparisons } from "./compare.mjs";

/** @typedef {import("../sites/index.mjs").Sites} Sites */

const COMPARISONS = 7;
const ID_LIST_VERSIONS = 730;

export const tools = () => [versionOf(onPath("chromium")), versionOf("git")];

/** @param {string} site */
async function paperList(site) {
  progress("building paper-list");
  const [build, log] = inTurns(
    () => coldBuild(site),
    () => timed("git", ["log", "-p", "--", "README.md"], { cwd: site }),
  );
  const [{ name, versions }] = graphOf(site).docs;
  const labels = versions.map(({ label }) => label);
  const draw = async (pairAt) => {
    const { sinceOpen, sinceNavigation } = await timeComparisons(outputOf(site), name, Array.from({ length: COMPARISONS }, pairAt));
    return `${duration(sinceOpen)} (${duration(sinceNavigation)} with opening the page)`;
  };
  const tenApart = (_, index) => {
    const older = Math.floor(((index + 0.5) * (labels.length - 10)) / COMPARISONS);
    return [labels[older], labels[older + 10]];
  };
  return [
    [`\`paper-list\`, ${labels.length} versions: all output`, "20 MB", mb(bytesUnder(outputOf(site)))],
    ["Peak memory", "300 MiB", mib(build.peakBytes)],
    ["Build time against `git log -p`", "10×", ratio(build.seconds, log.seconds)],
    ["Drawing the oldest version against the newest", "300 ms", await draw(() => [labels[0], labels.at(-1)])],
    [`Drawing two versions 10 apart, median of ${COMPARISONS} pairs`, "300 ms", await draw(tenApart)],
  ];
}

/**
 * @param {Sites} sites
 * @param {number} count
 */
async function generated(sites, count) {
  progress(`building a generated doc with ${count} versions`);
  const site = join(sites.folder, `doc-${count}`);
  const textBytes = await writeLivingDoc(site, sites.corpus, count);
  const cost = coldBuild(site);
  const found = graphOf(site).docs[0].versions.length;
  if (found !== count) throw new Error(`the build found ${found} of ${count} versions`);
  const docBytes = statSync(join(site, "llm-infra.md")).size;
  return { ...cost, count, textBytes, docBytes, outputBytes: bytesUnder(outputOf(site)) };
}

/**
 * A paragraph that grows in every version must not be stored, or written, whole for each.
 * @param {Sites} sites
 */
async function growingIdList(sites) {
  progress("building a doc with a growing list of ids");
  const write = async (count, hasDefinitions) => {
    const site = join(sites.folder, `id-list-${count}-${hasDefinitions}`);
    await writeIdListDoc(site, sites.corpus, count, hasDefinitions);
    return site;
  };
  const [tenth, plain, defining] = [
    await write(ID_LIST_VERSIONS / 10, false),
    await write(ID_LIST_VERSIONS, false),
    await write(ID_LIST_VERSIONS, true),
  ];
  coldBuild(tenth);
  const [without, withDefinitions] = inTurns(
    () => coldBuild(plain),
    () => coldBuild(defining),
  );
  const [small, large] = [tenth, plain].map((site) => bytesUnder(outputOf(site)));
  return [
    [`Doc of 82 KB whose list of ids grows, ${ID_LIST_VERSIONS} versions: peak memory`, "200 MiB", mib(without.peakBytes)],
    ["Output against a tenth of the versions", "12×", `${(large / small).toFixed(2)}× (${mb(large)} against ${mb(small)})`],
    ["Build time with a footnote and a link definition, against without", "–", ratio(withDefinitions.seconds, without.seconds)],
  ];
}

/**
 * @param {Sites} sites
 * @returns {Promise<string[]>}
 */
export async function measure(sites) {
  const real = await paperList(sites.paperList);
  const [half, whole] = [await generated(sites, VERSIONS / 2), await generated(sites, VERSIONS)];
  const perVersion = (figure) => kb((whole[figure] - half[figure]) / (whole.count - half.count));
  const rows = ({ count, docBytes, peakBytes, seconds, outputBytes }) => [
    [`Generated doc of ${mb(docBytes)}, ${count} versions: peak memory`, "1 GiB", mib(peakBytes)],
    ["Build time", "–", duration(seconds)],
    ["All output", "–", mb(outputBytes)],
  ];
  const growth = `${perVersion("outputBytes")}, for ${perVersion("textBytes")} of changed lines`;
  return [
    targets([
      ...real,
      ...rows(half),
      ...rows(whole),
      ["Output added by a version", "as the change", growth],
      ...(await growingIdList(sites)),
    ]),
  ];
}
