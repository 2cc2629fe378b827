// What the variants of 700 screenshots cost, and whether any is larger than its original.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { SCREENSHOTS, writeScreenshots } from "../sites/screenshots.mjs";
import { bytesUnder, filesUnder } from "../support/files.mjs";
import { coldBuild, outputOf } from "../support/livingwiki.mjs";
import { kb, progress, ratio } from "../support/report.mjs";
import { inTurns } from "../support/statistics.mjs";

/**
 * Each variant's size as a share of its original's, which is the last of a `srcset`.
 * @param {string} folder Of the pages.
 */
function sharesOfOriginals(folder) {
  const pages = filesUnder(folder).map(({ path }) => readFileSync(join(folder, path), "utf8"));
  return pages
    .flatMap((html) => [...html.matchAll(/srcset="([^"]*)"/g)])
    .flatMap(([, sources]) => {
      const sizes = sources.split(", ").map((source) => statSync(join(folder, source.split(" ")[0])).size);
      return sizes.slice(0, -1).map((size) => size / sizes.at(-1));
    });
}

/**
 * @param {import("../sites/index.mjs").Sites} sites `digests` must be built.
 * @returns {Promise<[measure: string, target: string, result: string][]>}
 */
export async function screenshotRows({ folder, digests }) {
  progress("taking and building screenshots");
  const site = join(folder, "screenshots");
  await writeScreenshots(site, outputOf(digests));
  const [ours, peer] = inTurns(
    () => coldBuild(site),
    () => coldBuild(digests),
  );
  const shares = sharesOfOriginals(join(outputOf(site), "notes/notes"));
  if (shares.length === 0) throw new Error("no screenshot got a variant");
  const size = kb(bytesUnder(join(site, "notes")) / SCREENSHOTS);
  return [
    [`${SCREENSHOTS} screenshots of ${size}, against \`digests\`: CPU time`, "–", ratio(ours.cpuSeconds, peer.cpuSeconds)],
    [`Of their ${shares.length} variants, those larger than the original`, "none", String(shares.filter((share) => share > 1).length)],
  ];
}
