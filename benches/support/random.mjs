// Seeded randomness, so that every run measures the same text and queries.

export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /** @param {number} bound The result is a whole number below it, by mulberry32. */
  below(bound) {
    let bits = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * bound);
  }

  /**
   * @param {number} low
   * @param {number} high Included.
   */
  between(low, high) {
    return low + this.below(high - low + 1);
  }

  /**
   * @template Item
   * @param {Item[]} items
   */
  pick(items) {
    return items[this.below(items.length)];
  }
}
