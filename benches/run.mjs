// Usage: node benches/run.mjs [search|history|build|grown]...
// Prints Markdown on standard output, and progress on standard error. Run `npm ci` here and at the root first.
//   LIVINGWIKI         the binary to measure; without it, a release build is made
//   LIVINGWIKI_SHARED  the folder of the real-data sites; by default `shared`, beside the repository
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import * as build from "./build/index.mjs";
import * as grown from "./grown/index.mjs";
import * as history from "./history/index.mjs";
import * as search from "./search/index.mjs";
import { Sites } from "./sites/index.mjs";
import { binary, keepCacheIn } from "./support/livingwiki.mjs";
import { versionOf } from "./support/process.mjs";
import { progress } from "./support/report.mjs";

const BENCHMARKS = { search, history, build, grown };

/** @param {string[]} names */
async function main(names) {
  // Asking for the versions first finds a missing tool before minutes are spent.
  const tools = names.flatMap((name) => BENCHMARKS[name].tools());
  const versions = new Set([versionOf(binary()), ...tools, `Node.js ${process.versions.node}`]);

  const folder = mkdtempSync(join(tmpdir(), "livingwiki-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  keepCacheIn(join(folder, "cache"));
  const sites = new Sites(folder);

  for (const name of names) {
    const start = performance.now();
    console.log(`## ${name}\n\n${(await BENCHMARKS[name].measure(sites)).join("\n\n")}\n`);
    progress(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
  }
  const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${[...versions].join(", ")}; on ${machine}.`);
}

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.error(`usage: node benches/run.mjs [${Object.keys(BENCHMARKS).join("|")}]...`);
  process.exit(2);
}
await main(asked.length > 0 ? asked : Object.keys(BENCHMARKS)).catch((error) => {
  console.error(`error: ${error.message}`);
  process.exit(1);
});
