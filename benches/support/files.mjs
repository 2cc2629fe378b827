// Lists, writes and weighs files.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sum } from "./statistics.mjs";

/**
 * @param {string} folder
 * @returns {{path: string, bytes: number}[]} Sorted, with paths from `folder`.
 */
export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .sort()
    .flatMap((path) => {
      const status = statSync(join(folder, path));
      return status.isFile() ? [{ path, bytes: status.size }] : [];
    });
}

/** @param {string} folder */
export const bytesUnder = (folder) => sum(filesUnder(folder).map(({ bytes }) => bytes));

/**
 * @param {string} path Its folders are made as needed.
 * @param {string | Buffer} content
 */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/**
 * For each step, the share of the folder's bytes that lie in files that the step added or changed.
 * @param {string} folder
 * @param {(() => void)[]} steps
 */
export function sharesRewritten(folder, steps) {
  const digest = (path) =>
    createHash("sha1")
      .update(readFileSync(join(folder, path)))
      .digest("hex");
  const snapshot = () => new Map(filesUnder(folder).map(({ path, bytes }) => [`${digest(path)} ${path}`, bytes]));
  let before = snapshot();
  return steps.map((step) => {
    step();
    const after = snapshot();
    const rewritten = sum([...after].map(([file, bytes]) => (before.has(file) ? 0 : bytes)));
    if (rewritten === 0) throw new Error(`new content changed nothing in ${folder}`);
    before = after;
    return rewritten / sum([...after.values()]);
  });
}
