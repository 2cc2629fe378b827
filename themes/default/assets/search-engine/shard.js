// Decodes what src/publish/search/shard.rs and list.rs write.
/* exported lwShard */
"use strict";

/**
 * @typedef {string} Bytes One character for each byte, as `atob` gives them, so that keys compare as they do in Rust.
 * @typedef {{key: Bytes, kind: number, list: Bytes}} ShardRecord
 *
 * @typedef {object} SearchConstants The manifest brings them, from src/publish/search/mod.rs.
 * @property {number} gramBytes
 * @property {number} slot
 * @property {number} headingRoom
 * @property {number} repeated
 * @property {number} filesPerFolder
 * @property {number} firstSwapped
 * @property {string} passageEnd
 * @property {string} glossSign
 * @property {Record<"inPart" | "inPassing" | "repeated" | "inHeading" | "positions" | "insideWord" | "chunks", number>} kinds
 * @property {Record<"facet" | "date" | "citedOn" | "name" | "word" | "wordBackwards", number>} spaces
 * @property {Record<"topic" | "title" | "doc" | "prose" | "listing", number>} ranks
 */

const lwShard = (() => {
  const encoder = new TextEncoder();

  /**
   * @param {string} text
   * @returns {Bytes}
   */
  const bytesOf = (text) => encoder.encode(text).reduce((bytes, byte) => bytes + String.fromCharCode(byte), "");

  /** @param {Bytes} bytes The reverse of `bytesOf`. */
  const textOf = (bytes) => decodeURIComponent(bytes.replace(/[^]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`));

  /**
   * The records from `low` to `high`, which are compared with a key followed by its kind.
   * @param {Bytes} shard
   * @param {Bytes} low
   * @param {Bytes} high
   */
  function records(shard, low, high) {
    let at = 0;
    const varint = () => {
      for (let value = 0, shift = 0; ; shift += 7) {
        const byte = shard.charCodeAt(at++);
        value |= (byte & 127) << shift;
        if (!(byte > 127)) return value;
      }
    };
    /** @type {ShardRecord[]} */
    const found = [];
    for (let key = ""; at < shard.length;) {
      const lengths = varint();
      key = key.slice(0, lengths & 31) + shard.slice(at, (at += lengths >> 5));
      const header = varint();
      const place = key + String.fromCharCode(header & 7);
      if (place > high) break;
      if (place >= low) found.push({ key, kind: header & 7, list: shard.slice(at, at + (header >> 3)) });
      at += header >> 3;
    }
    return found;
  }

  /**
   * The numbers of a Rice-coded list.
   * @param {Bytes} list
   */
  function unpack(list) {
    const [width, end] = [list.charCodeAt(0) >> 3, list.length * 8];
    const numbers = [];
    let bit = 5;
    let next = 0;
    /** At least 25 bits from `bit` on, at the high end. Past the list they are zeros. */
    const peek = () => {
      const at = bit >> 3;
      return (
        ((list.charCodeAt(at) << 24) | (list.charCodeAt(at + 1) << 16) | (list.charCodeAt(at + 2) << 8) | list.charCodeAt(at + 3)) <<
        (bit & 7)
      );
    };
    while (bit < end) {
      const zeros = Math.min(Math.clz32(peek()), 24);
      next += zeros * (1 << width);
      bit += zeros;
      if (zeros === 24) continue;
      bit += 1;
      if (width > 0) next += peek() >>> (32 - width);
      bit += width;
      numbers.push(next++);
    }
    return numbers;
  }

  /**
   * How many of the first `length` indexes pass a test that only the earlier ones pass.
   * @param {number} length
   * @param {(index: number) => boolean} passes
   */
  function countWhile(length, passes) {
    let [low, high] = [0, length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (passes(middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  return { bytesOf, textOf, records, unpack, countWhile };
})();
