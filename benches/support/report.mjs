// Writes figures and tables as Markdown.

/** @param {string} message */
export const progress = (message) => console.error(`· ${message}`);

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
export const table = (header, rows) => [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** @param {[measure: string, target: string, result: string][]} rows */
export const targets = (rows) => table(["Measure", "Target", "Result"], rows);

/** @param {number} bytes */
export const kb = (bytes) => `${(bytes / 1e3).toFixed(1)} KB`;

/** @param {number} bytes */
export const mb = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** @param {number} bytes */
export const mib = (bytes) => `${Math.round(bytes / 2 ** 20)} MiB`;

/** @param {number} seconds */
export const duration = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);

/** @param {number} share Only a whole share is shown as 100%. */
export const percent = (share) => (share === 1 ? "100%" : `${Math.min(share * 100, 99.99).toFixed(2)}%`);

/**
 * @param {number} seconds
 * @param {number} baseline
 */
export const ratio = (seconds, baseline) => `${(seconds / baseline).toFixed(2)}× (${duration(seconds)} against ${duration(baseline)})`;
