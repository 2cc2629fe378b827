// Sums up repeated measurements.

/** @typedef {import("./process.mjs").Cost} Cost */

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;

/**
 * By nearest rank, so the result is a value that was measured.
 * @param {number[]} values
 * @param {number} share
 */
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/**
 * The median times and highest peak of each job in three rounds. The jobs take turns, so that a drift in the
 * machine's speed leaves their ratios alone.
 * @param {(() => Cost)[]} jobs
 * @returns {Cost[]}
 */
export function inTurns(...jobs) {
  const rounds = Array.from({ length: 3 }, () => jobs.map((job) => job()));
  return jobs.map((_, index) => ({
    seconds: median(rounds.map((round) => round[index].seconds)),
    cpuSeconds: median(rounds.map((round) => round[index].cpuSeconds)),
    peakBytes: Math.max(...rounds.map((round) => round[index].peakBytes)),
  }));
}
