// Rebuilds any version of a doc from its packs, which src/publish/render/packs/ writes.
/* exported lwHistory */
/* global livingwiki */
"use strict";

/**
 * @typedef {[start: number, end: number, element: string, value: string]} LeafMark
 * @typedef {{element: string, text: string, marks: LeafMark[]}} Leaf
 * @typedef {Leaf & {key: string, nesting: string, start: number | null}} Block
 * @typedef {object} SectionText
 * @property {string} id Its permanent id.
 * @property {string} url Where it is today.
 * @property {string | null} number
 * @property {string} title
 * @property {number} depth 0 for the text before the first section.
 * @property {Block[]} blocks
 * @property {Set<string>} papers
 * @property {Set<string>} raised The disputes that it defines, without those that it only closes.
 * @property {Set<string>} settled The disputes that it lists as closed, merged or withdrawn.
 * @typedef {Awaited<ReturnType<typeof lwHistory>>} DocHistory
 */

/** @param {string} doc Its name. */
async function lwHistory(doc) {
  /**
   * @typedef {[lineage: number, number: string | null, title: string, depth: number,
   *   splices: [at: number, removed: number, added: number[]][], papers: string[], raised: string[], settled: string[]]} SectionChange
   * @typedef {[element: string, text: string, marks: LeafMark[], nesting: string, start: number | null]} PackedBlock
   * @typedef {[element: string, text: [at: number, removed: number, added: string][], marks: [at: number, removed: number, added: LeafMark[]][],
   *   nesting: string, start: number | null, base: number]} Patch Its marks are a distance from the start of the one before, and a length.
   * @typedef {{blocks: (PackedBlock | Patch)[], sections: SectionChange[], order?: number[]}} VersionRecord
   */
  const VERSIONS_PER_PACK = 32;
  const folder = `${encodeURIComponent(doc)}/`;
  /**
   * @type {{versions: [label: string, date: string | null][], lineages: [id: string, url: string][],
   *   aliases: Record<string, string>, disputes: string[], packs: string[], tail: VersionRecord[]}}
   */
  const opened = await livingwiki.load(`${folder}history/index.js`);
  /** The index whose packs the site has. */
  let current = opened;

  /**
   * Each version's label with its edition: `v3.45-evening` for `v3.45`. A bare label passes to the next edition.
   * @param {typeof opened} index
   */
  function lastingNames({ versions, aliases }) {
    const names = new Map(Object.entries(aliases).map(([name, label]) => [label, name]));
    return versions.map(([label]) => names.get(label) ?? label);
  }
  const names = lastingNames(opened);

  /**
   * @param {Set<string>} set
   * @param {string[]} ids
   */
  const toggle = (set, ids) => ids.forEach((id) => set.delete(id) || set.add(id));

  /**
   * Applies the patches that lead to a block, from the last form of it that was written whole.
   * @param {(PackedBlock | Patch)[]} blocks
   * @param {number} number
   * @returns {PackedBlock}
   */
  function wholeBlock(blocks, number) {
    const patches = [];
    let block = blocks[number];
    for (; block.length === 6; block = blocks[block[5]]) patches.push(block);
    if (patches.length === 0) return block;

    let [, text, marks] = block;
    marks = marks.map(([start, end, ...rest], index, all) => [start - (all[index - 1]?.[0] ?? 0), end - start, ...rest]);
    for (const [, textSplices, markSplices] of patches.toReversed()) {
      for (const [at, removed, added] of textSplices) text = text.slice(0, at) + added + text.slice(at + removed);
      for (const [at, removed, added] of markSplices) marks = marks.slice(0, at).concat(added, marks.slice(at + removed));
    }
    let position = 0;
    const [element, , , nesting, start] = patches[0];
    return [
      element,
      text,
      marks.map(([distance, length, ...rest]) => [(position += distance), position + length, ...rest]),
      nesting,
      start,
    ];
  }

  /**
   * The sections of a version, in reading order.
   * @param {number} version Its place in `versions`.
   */
  async function sectionsAt(version) {
    const label = names[version];
    return rebuild(current, label).catch(async () => {
      // A redeploy may have replaced the packs, and renumbered the versions.
      current = await livingwiki.reload(`${folder}history/index.js`);
      return rebuild(current, label);
    });
  }

  /**
   * @param {typeof opened} index
   * @param {string} label
   * @returns {Promise<SectionText[]>}
   */
  async function rebuild(index, label) {
    const version = lastingNames(index).indexOf(label);
    if (version < 0) throw new Error(`the site no longer has ${label}`);
    const packs = index.packs.slice(0, Math.floor(version / VERSIONS_PER_PACK) + 1);
    /** @type {VersionRecord[][]} */
    const loaded = await Promise.all(packs.map((name) => livingwiki.load(`${folder}history/${name}.js`)));
    const records = [...loaded.flat(), ...index.tail].slice(0, version + 1);
    const blocks = records.flatMap((record) => record.blocks);

    /** @type {(Omit<SectionText, "blocks"> & {numbers: number[]})[]} */
    const states = [];
    for (const [lineage, number, title, depth, splices, papers, raised, settled] of records.flatMap((record) => record.sections)) {
      const [id, url] = index.lineages[lineage];
      const state = (states[lineage] ??= {
        id,
        url,
        number,
        title,
        depth,
        numbers: [],
        papers: new Set(),
        raised: new Set(),
        settled: new Set(),
      });
      Object.assign(state, { number, title, depth });
      for (const [at, removed, added] of splices)
        state.numbers = state.numbers.slice(0, at).concat(added, state.numbers.slice(at + removed));
      toggle(state.papers, papers);
      toggle(state.raised, raised);
      toggle(state.settled, settled);
    }
    const unpack = (/** @type {number} */ number) => {
      const [element, text, marks, nesting, start] = wholeBlock(blocks, number);
      return { element, text, marks, nesting, start, key: `${nesting}\n${element}\n${marks.join()}\n${text}` };
    };
    const order = records.findLast((record) => record.order)?.order ?? [];
    return order.map((lineage) => ({ ...states[lineage], blocks: states[lineage].numbers.map(unpack) }));
  }

  return {
    versions: opened.versions.map(([, date], index) => ({ label: names[index], date })),
    sectionsAt,
    /** Versions' names by their bare labels, and sections' ids by their earlier ids. */
    aliases: new Map([
      ...Object.entries(opened.aliases).filter(([name]) => !names.includes(name)),
      ...opened.versions.map(([label], index) => /** @type {const} */ ([label, names[index]])),
    ]),
    /** @param {string} id */
    disputeUrl: (id) => (current.disputes.includes(id) ? `${folder}disputes/${encodeURIComponent(id)}.html` : undefined),
  };
}
