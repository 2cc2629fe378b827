// Reads one segment of the search index. The format is in docs/search.md.
/* exported LwSegment */
/* global livingwiki */
"use strict";

/**
 * @typedef {{folder: string, groups: number[], shards: number[], named: boolean}} SegmentSummary
 * @typedef {{kind: number, bytes: Uint8Array}} ShardEntry
 * @typedef {{url: string, title: string, kind: string, date: string | null, context: string,
 *   passages: [anchor: string, text: string][]}} Chunk
 * @typedef {Set<number>} ChunkSet
 */

const LwSegment = (() => {
  const KEY_BYTES = 6;
  const SHARDS_PER_GROUP = 384;
  const [POSITIONS, CHUNKS, BITMAP] = [0, 1, 2];
  const [FACET, DATE, NAME, WORD, WORD_BACKWARDS] = [1, 2, 3, 4, 5].map((space) => space * 2 ** 40);
  const [STARTS_PAGE, STARTS_BLOCK] = [4, 8];
  /** A position is one number: its chunk times this, plus its offset. */
  const CHUNK_STRIDE = 2 ** 30;
  const encoder = new TextEncoder();

  /** @param {Uint8Array} bytes */
  function varints(bytes) {
    return {
      at: 0,
      next() {
        for (let value = 0, scale = 1; ; scale *= 128) {
          const byte = bytes[this.at++] ?? 0;
          value += (byte & 127) * scale;
          if (byte < 128) return value;
        }
      },
    };
  }

  /**
   * Browsers that have it decode several times faster.
   * @type {(base64: string) => Uint8Array}
   */
  const decode = Reflect.get(Uint8Array, "fromBase64") ?? ((base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

  /**
   * @param {Uint8Array} shard
   * @param {Span} range
   */
  function entriesIn(shard, [low, high]) {
    /** @type {ShardEntry[]} */
    const entries = [];
    for (let reader = varints(shard), key = 0; reader.at < shard.length && (key += reader.next()) <= high; ) {
      const header = reader.next();
      const start = reader.at;
      reader.at += Math.floor(header / 4);
      if (key >= low) entries.push({ kind: header % 4, bytes: shard.subarray(start, reader.at) });
    }
    return entries;
  }

  /**
   * The first and last key that start with `bytes`.
   * @param {ArrayLike<number>} bytes
   * @returns {Span}
   */
  function keyRange(bytes, width = KEY_BYTES) {
    const first = Array.from({ length: width }, (_, index) => bytes[index] ?? 0).reduce((key, byte) => key * 256 + byte);
    return [first, first + 256 ** Math.max(width - bytes.length, 0) - 1];
  }

  /** @param {string} text */
  const hash = (text) => encoder.encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);

  /**
   * The indexes of the sorted first keys whose files may hold a key in the range.
   * @param {number[]} firstKeys
   * @param {Span} range
   */
  function covering(firstKeys, [low, high]) {
    const indexes = [];
    for (let index = 0; firstKeys[index] <= high; index++) if (!(firstKeys[index + 1] <= low)) indexes.push(index);
    return indexes;
  }

  /**
   * Where to read grams so that they cover every byte. None starts at a space, or inside a character.
   * @param {Uint8Array} bytes
   */
  function cover(bytes) {
    const starts = [...bytes.keys()].filter((at) => bytes[at] !== 32 && bytes[at] >> 6 !== 2);
    const last = starts.find((at) => at + KEY_BYTES >= bytes.length) ?? 0;
    const offsets = [0];
    for (let offset = 0; offset < last; offsets.push(offset)) {
      const reach = Math.min(offset + KEY_BYTES, last);
      offset = starts.findLast((at) => at <= reach) ?? last;
    }
    return offsets;
  }

  /**
   * @param {ShardEntry[]} entries
   * @param {number} shift Subtracted from each position.
   */
  function positions(entries, shift) {
    const found = [];
    for (const { bytes } of entries.filter(({ kind }) => kind === POSITIONS)) {
      for (let reader = varints(bytes), chunk = 0, offset = 0; reader.at < bytes.length; ) {
        const step = reader.next();
        chunk += step;
        offset = (step ? 0 : offset) + reader.next();
        if (offset >= shift) found.push(chunk * CHUNK_STRIDE + offset - shift);
      }
    }
    return new Float64Array(found).sort();
  }

  /**
   * @param {Float64Array<ArrayBuffer>} left
   * @param {Float64Array<ArrayBuffer>} right
   */
  function intersect(left, right) {
    let index = 0;
    return left.filter((position) => {
      while (right[index] < position) index++;
      return right[index] === position;
    });
  }

  /**
   * @param {ShardEntry[]} entries
   * @returns {ChunkSet}
   */
  function listed(entries) {
    const chunks = new Set();
    for (const { kind, bytes } of entries) {
      for (let reader = varints(bytes), chunk = 0; kind === CHUNKS && reader.at < bytes.length; ) chunks.add((chunk += reader.next()));
      for (let chunk = 0; kind === BITMAP && chunk < bytes.length * 8; chunk++) {
        if (bytes[chunk >> 3] & (1 << (chunk & 7))) chunks.add(chunk);
      }
    }
    return chunks;
  }

  return class Segment {
    /** @type {{ranks: Uint8Array, pages: Uint32Array, blocks: Uint32Array} | undefined} */
    #table;

    /** @param {SegmentSummary} summary */
    constructor(summary) {
      this.summary = summary;
    }

    /**
     * @param {string} kind
     * @param {number} number
     */
    #load(kind, number) {
      return livingwiki.load(`search/${this.summary.folder}/${kind}${Math.floor(number / 1000)}/${number % 1000}.js`);
    }

    /** @param {Span} range */
    async #scan(range) {
      const inGroup = async (/** @type {number} */ group) => {
        const numbers = covering(group === 0 ? this.summary.shards : await this.#load("d", group), range);
        const shards = await Promise.all(numbers.map((number) => this.#load("k", group * SHARDS_PER_GROUP + number)));
        return shards.flatMap((base64) => entriesIn(decode(base64), range));
      };
      return (await Promise.all(covering(this.summary.groups, range).map(inGroup))).flat();
    }

    /**
     * The chunks that hold a normalised text.
     * @param {string} text
     * @returns {Promise<ChunkSet>}
     */
    async holding(text) {
      const bytes = encoder.encode(text);
      if (bytes.length < KEY_BYTES) {
        const [key] = keyRange(bytes);
        const common = listed(await this.#scan([key, key]));
        if (common.size > 0) return common;
      }
      const grams = cover(bytes).map(async (at) => positions(await this.#scan(keyRange(bytes.subarray(at, at + KEY_BYTES))), at));
      const chunks = new Set();
      for (const position of (await Promise.all(grams)).reduce(intersect)) chunks.add(Math.floor(position / CHUNK_STRIDE));
      return chunks;
    }

    /** @param {string} name A normalised id or title. Gives the first chunk of each page so named. */
    async named(name) {
      const key = NAME + hash(name);
      return listed(this.summary.named ? await this.#scan([key, key]) : []);
    }

    /** @param {string} facet Such as `kind:note`. */
    async withFacet(facet) {
      const key = FACET + hash(facet);
      return listed(await this.#scan([key, key]));
    }

    /**
     * @param {string} from A day such as `2026-09-28`, like `to`.
     * @param {string} to
     */
    async dated(from, to) {
      const key = (/** @type {string} */ day) => DATE + Number(day.replaceAll("-", ""));
      return listed(await this.#scan([key(from), key(to)]));
    }

    /**
     * The words that start or end as `word` does. One slip leaves one of its halves whole.
     * @param {string} word
     */
    async wordsLike(word) {
      const half = Math.floor((word.length - 1) / 2);
      const bytes = encoder.encode(word);
      const scan = (/** @type {number} */ space, /** @type {Uint8Array} */ letters) => {
        const [low, high] = keyRange(letters.subarray(0, half), KEY_BYTES - 1);
        return this.#scan([space + low, space + high]);
      };
      const entries = await Promise.all([scan(WORD, bytes), scan(WORD_BACKWARDS, bytes.slice().reverse())]);
      return new Set(entries.flat().flatMap((entry) => new TextDecoder().decode(entry.bytes).split(" ")));
    }

    /** For each chunk: its rank, the first chunk of its page, and its text block. */
    async table() {
      /** @type {string} */
      const flags = await livingwiki.load(`search/${this.summary.folder}/chunks.js`);
      if (this.#table) return this.#table;
      const table = { ranks: new Uint8Array(flags.length), pages: new Uint32Array(flags.length), blocks: new Uint32Array(flags.length) };
      for (let chunk = 0, page = 0, block = -1; chunk < flags.length; chunk++) {
        const flag = parseInt(flags[chunk], 16);
        table.ranks[chunk] = flag & 3;
        table.pages[chunk] = page = flag & STARTS_PAGE ? chunk : page;
        table.blocks[chunk] = block += flag & STARTS_BLOCK ? 1 : 0;
      }
      return (this.#table = table);
    }

    /**
     * @param {number} chunk
     * @returns {Promise<Chunk>}
     */
    async read(chunk) {
      const { blocks } = await this.table();
      let first = chunk;
      while (blocks[first - 1] === blocks[chunk]) first--;
      const [url, title, kind, date, context, passages] = (await this.#load("t", blocks[chunk]))[chunk - first];
      return { url, title, kind, date, context, passages };
    }
  };
})();
