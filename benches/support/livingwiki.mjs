// Runs the binary under test.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { run, timed } from "./process.mjs";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

let path = process.env.LIVINGWIKI && resolve(process.env.LIVINGWIKI);

/** @returns {string} */
export function binary() {
  if (!path) {
    run("cargo", ["build", "--release"], { cwd: REPOSITORY, stdio: ["ignore", "ignore", "inherit"] });
    path = join(REPOSITORY, "target/release/livingwiki");
  }
  return path;
}

/** @param {string} site */
export const outputOf = (site) => join(site, "public");

/** @param {string} folder Where every later run keeps its cache, in place of the user's own. */
export const keepCacheIn = (folder) => void (process.env.LIVINGWIKI_CACHE = folder);

export const emptyCache = () => rmSync(/** @type {string} */ (process.env.LIVINGWIKI_CACHE), { recursive: true, force: true });

/**
 * @param {string} site
 * @param {string[]} args
 */
export const timedRun = (site, ...args) => timed(binary(), ["--root", site, ...args]);

/**
 * Builds with no earlier output to reuse, and an empty cache to fill.
 * @param {string} site
 * @param {Record<string, string>} [variables] Added to the environment.
 */
export function coldBuild(site, variables = {}) {
  rmSync(outputOf(site), { recursive: true, force: true });
  emptyCache();
  return timed(binary(), ["--root", site, "build"], { env: { ...process.env, ...variables } });
}

/** @param {string} site */
export const rebuild = (site) => void run(binary(), ["--root", site, "build"]);

/** @param {string} site */
export const graphOf = (site) => JSON.parse(run(binary(), ["--root", site, "graph"]).stdout);
