// Finds, runs and times other programs.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @typedef {import("node:child_process").SpawnSyncOptions} RunOptions
 * @typedef {{seconds: number, cpuSeconds: number, peakBytes: number}} Cost
 */

const CURES = {
  chromium: "apt-get install chromium",
  hugo: "micromamba install -c conda-forge hugo",
  time: "apt-get install time",
};

/** @param {keyof typeof CURES} name */
export function onPath(name) {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) throw new Error(`${name} is not on PATH; install it, for example with \`${CURES[name]}\``);
  return found;
}

/**
 * Throws unless the program succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {{stdout: string, stderr: string}}
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
  if (result.status === 0) return result;
  throw new Error(`${program} ${args.join(" ")} failed: ${result.error?.message ?? result.stderr?.slice(-2000) ?? ""}`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Cost}
 */
export function timed(program, args, options = {}) {
  const time = onPath("time");
  // Else the disk would still be writing out the run before.
  run("sync", []);
  const start = performance.now();
  const { stderr } = run(time, ["-f", "\n%M %U %S", program, ...args], { stdio: ["ignore", "ignore", "pipe"], ...options });
  // GNU time's own clock counts only hundredths of a second.
  const seconds = (performance.now() - start) / 1000;
  const [kibibytes, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, peakBytes: kibibytes * 1024 };
}

/**
 * The program's name for itself, up to the end of its version number.
 * @param {string} program
 */
export function versionOf(program, flag = "--version") {
  const [line] = run(program, [flag]).stdout.split("\n");
  return line.match(/^.*?\d+(\.\d+)+/)?.[0] ?? line;
}
