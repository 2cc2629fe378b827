// What ten times as many of one thing costs. Work that is linear takes ten times the CPU.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { GROWTHS } from "../sites/growth.mjs";
import { coldBuild } from "../support/livingwiki.mjs";
import { progress, ratio } from "../support/report.mjs";
import { inTurns } from "../support/statistics.mjs";

/**
 * @param {string} folder
 * @returns {[measure: string, target: string, result: string][]}
 */
export function growthRows(folder) {
  return GROWTHS.map(({ name, size, writeSite }) => {
    progress(`building ${size} ${name}`);
    const sites = [size / 10, size].map((count) => {
      const site = join(folder, `growth-${count}`);
      writeSite(site, count);
      return site;
    });
    const [tenth, whole] = inTurns(...sites.map((site) => () => coldBuild(site)));
    for (const site of sites) rmSync(site, { recursive: true });
    return [`${size.toLocaleString("en")} ${name}, against a tenth: CPU time`, "12×", ratio(whole.cpuSeconds, tenth.cpuSeconds)];
  });
}
