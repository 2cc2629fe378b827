// Reads the files of one segment of the index. The format is in docs/search.md.
/* exported LwIndexSegment */
/* global livingwiki, lwShard, lwText */
"use strict";

/**
 * @typedef {object} SegmentHead Its lists are in base64.
 * @property {string[]} dividers Where each shard after the first begins. A first digit counts the characters that it shares with the one before.
 * @property {string} firstSlots
 * @property {string} pages The first chunk of each page, as `blocks` has that of each text block.
 * @property {string} blocks
 * @property {(string | null)[]} ranks The chunks of each rank but prose.
 * @property {number} generated How many of the first chunks are of pages that the wiki made.
 * @property {boolean} hasNames
 * @property {string[][]} topics The spellings of each.
 * @property {string[]} commonWords Coded like the dividers.
 * @property {string} swapped
 *
 * @typedef {object} QuotedPassage
 * @property {string} anchor
 * @property {string} text
 * @property {Span[]} filler
 * @property {boolean} isTableHeader
 * @property {string} senses For each unit of the text, `s` if it is struck out, `r` if it is raised, or else a space.
 *
 * @typedef {{url: string, title: string, kind: string, date: string | null, context: string, passages: QuotedPassage[]}} QuotedChunk
 * @typedef {InstanceType<typeof LwIndexSegment>} IndexSegment
 */

const LwIndexSegment = class {
  /** @type {Map<number, Bytes>} */
  #shards = new Map();

  /**
   * @param {string} folder
   * @param {SegmentHead} head
   * @param {SearchConstants} constants
   */
  constructor(folder, head, constants) {
    const unpack = (/** @type {string} */ list) => lwShard.unpack(atob(list));
    this.folder = folder;
    this.head = head;
    this.constants = constants;
    const expand = (/** @type {string[]} */ coded, last = "") =>
      coded.map((text) => (last = [...last].slice(0, Number(text[0])).join("") + text.slice(1)));
    this.dividers = expand(head.dividers);
    this.commonWords = expand(head.commonWords);
    this.swapped = String.fromCharCode(...unpack(head.swapped));
    this.firstSlots = unpack(head.firstSlots);
    this.blocks = unpack(head.blocks);
    this.chunkCount = this.firstSlots.length;
    /** The rank of each chunk. */
    this.ranks = new Uint8Array(this.chunkCount).fill(constants.ranks.prose);
    head.ranks.forEach((chunks, rank) => unpack(chunks ?? "").forEach((chunk) => (this.ranks[chunk] = rank)));
    /** For each chunk, the first chunk of its page. */
    this.pages = new Uint32Array(this.chunkCount);
    unpack(head.pages).forEach((first, index, all) => this.pages.fill(first, first, all[index + 1]));
  }

  /** @param {number} chunk Gives its first position. */
  startOf(chunk) {
    return (this.firstSlots[chunk] ?? Infinity) * this.constants.slot;
  }

  /**
   * @param {string} letter
   * @param {number} number
   */
  #load(letter, number) {
    const { filesPerFolder } = this.constants;
    return livingwiki.load(`search/${this.folder}/${letter}${Math.floor(number / filesPerFolder)}/${number % filesPerFolder}.js`);
  }

  /**
   * The numbers of the shards that `scan` loads.
   * @param {Bytes} low
   * @param {Bytes} high
   */
  shardsOf(low, high) {
    const { dividers } = this;
    const [first, last] = [low, high].map((key) => lwShard.countWhile(dividers.length, (index) => lwShard.bytesOf(dividers[index]) <= key));
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }

  /**
   * @param {Bytes} low
   * @param {Bytes} high
   */
  async scan(low, high) {
    const inShard = async (/** @type {number} */ number) => {
      const shard = this.#shards.get(number) ?? atob(await this.#load("k", number));
      this.#shards.set(number, shard);
      return lwShard.records(shard, low, high);
    };
    return (await Promise.all(this.shardsOf(low, high).map(inShard))).flat();
  }

  /**
   * The keys from `first` to `last` in one of the spaces that hold no text, each with its chunks.
   * @param {keyof SearchConstants["spaces"]} space
   * @param {string} first
   */
  async listed(space, first, last = first) {
    const { spaces, kinds } = this.constants;
    const [low, high] = [first, last].map(
      (key) => String.fromCharCode(spaces[space]) + lwShard.bytesOf(key) + String.fromCharCode(kinds.chunks),
    );
    return (await this.scan(low, high)).map(({ key, list }) => ({ key: key.slice(1), chunks: lwShard.unpack(list) }));
  }

  /**
   * @param {number} chunk
   * @returns {Promise<QuotedChunk>}
   */
  async read(chunk) {
    const block = lwShard.countWhile(this.blocks.length, (index) => this.blocks[index] <= chunk) - 1;
    /** @type {[page: string[] | null, context: string, passages: string, runs: [passage: number, start: number, end: number, sort: string][], traditional: string][]} */
    const rows = (await this.#load("t", block)).slice(0, chunk - this.blocks[block] + 1);
    const [url, title, kind, date] = rows.findLast(([page]) => page)?.[0] ?? [];
    const [, context, written, runs, traditional] = rows[rows.length - 1];
    lwText.learn(this.#unswap(traditional));
    const { passageEnd } = this.constants;
    const passages = this.#unswap(written)
      .split(passageEnd)
      .slice(0, -1)
      .map((passage, index) => {
        // A passage opens with its anchor: a name between spaces, or a hash in six characters of base64.
        const [start = "", named] = passage.match(/^ ([^ ]*) |^.{6}/) ?? [];
        const hash = () => [...atob(start)].reduce((hash, byte) => hash * 256 + byte.charCodeAt(0), 0);
        const text = passage.slice(start.length);
        /** @type {Span[]} */
        const filler = [];
        let [senses, isTableHeader] = ["", false];
        for (const [, from, to, sort] of runs.filter(([number]) => number === index)) {
          if (sort === "f") filler.push([from, to]);
          else if (sort === "h") isTableHeader = true;
          else senses = senses.padEnd(from).padEnd(to, sort);
        }
        return {
          anchor: named ?? `p-${hash().toString(16).padStart(8, "0")}`,
          text,
          filler,
          isTableHeader,
          senses: senses.padEnd(text.length),
        };
      });
    return { url: this.#unswap(url), title: this.#unswap(title), kind, date, context: this.#unswap(context), passages };
  }

  /** @param {string} text Undoes the `Swap` of src/publish/search/quotes.rs. */
  #unswap(text) {
    const [{ swapped }, { firstSwapped }] = [this, this.constants];
    let result = "";
    for (let at = 0; at < text.length; at++) {
      const place = text.charCodeAt(at) - firstSwapped;
      const short = place >= swapped.length ? swapped.indexOf(text[at]) : -1;
      if (place >= 0 && place < swapped.length) result += swapped[place];
      else result += short >= 0 ? String.fromCharCode(firstSwapped + short) : text[at];
    }
    return result;
  }
};
