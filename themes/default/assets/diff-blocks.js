// Matches the blocks of two versions: equal, then moved, then edited. It mirrors src/model/diff/blocks.rs.
/* exported lwAlign */
/* global lwDiffText */
"use strict";

/**
 * @typedef {Leaf & {key: string}} KeyedLeaf
 * @typedef {{leaf: KeyedLeaf, section: number, index: number, partner?: Slot, hasMoved?: boolean}} Slot
 * @typedef {{edit: "same" | "edited" | "removed" | "added" | "moved_out" | "moved_in", slot: Slot}} Step
 *   `slot` is the new block, where there is one.
 */

const lwAlign = (() => {
  const EDITED = 0.4;
  const MOVED_AND_EDITED = 0.7;
  const BAND = 40;
  const MOVE_BUDGET = 40_000;

  /** @param {Leaf} leaf Headings of any level are of one kind, and so are all rows. */
  const kind = ({ element }) => element.replace(/^h\d$/, "heading").replace(/^t[hd]$/, "row").replace(/ .*/, "");

  /** @param {string} text Its pairs of neighbouring tokens, counted. */
  function fingerprint(text) {
    const words = ["", ...lwDiffText.tokens(text).filter((token) => token.trim()), ""];
    /** @type {Map<string, number>} */
    const pairs = new Map();
    for (const pair of words.slice(1).map((word, index) => `${words[index]} ${word}`)) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    return { pairs, size: words.length - 1 };
  }

  /**
   * The pairs that are at least `threshold` alike, best first.
   * @param {Slot[]} before
   * @param {Slot[]} after
   * @param {number} band
   * @param {number} threshold
   */
  function candidates(before, after, band, threshold) {
    if (before.length === 0 || after.length === 0) return [];
    const printed = after.map((slot) => ({ slot, ...fingerprint(slot.leaf.text) }));
    const scored = before.flatMap((old, index) => {
      const oldPrint = fingerprint(old.leaf.text);
      const centre = Math.floor((index * after.length) / before.length);
      const near = printed.slice(Math.max(centre - band, 0), centre + band + 1).filter(({ slot }) => kind(slot.leaf) === kind(old.leaf));
      return near.map(({ slot, pairs, size }) => {
        let shared = 0;
        oldPrint.pairs.forEach((count, pair) => (shared += Math.min(count, pairs.get(pair) ?? 0)));
        const isSameRow = kind(old.leaf) === "row" && old.leaf.text.split("\t")[0] === slot.leaf.text.split("\t")[0];
        return { old, slot, score: Math.max((2 * shared) / (oldPrint.size + size), isSameRow ? EDITED : 0) };
      });
    });
    return scored.filter(({ score }) => score >= threshold).sort((a, b) => b.score - a.score);
  }

  /**
   * @param {Slot} old
   * @param {Slot} slot
   * @param {boolean} hasMoved
   */
  function pair(old, slot, hasMoved) {
    Object.assign(old, { partner: slot, hasMoved });
    Object.assign(slot, { partner: old, hasMoved });
  }

  /** @param {Slot[]} slots */
  const free = (slots) => slots.filter((slot) => !slot.partner);

  /** @param {Slot[][]} gap */
  function pairEdited([before, after]) {
    /** @type {Span[]} */
    const taken = [];
    for (const { old, slot } of candidates(free(before), free(after), BAND, EDITED)) {
      if (taken.every(([x, y]) => (x - old.index) * (y - slot.index) > 0)) {
        taken.push([old.index, slot.index]);
        pair(old, slot, false);
      }
    }
  }

  /**
   * @param {Slot[][]} gap
   * @returns {Step[]}
   */
  function stepsOf([before, after]) {
    /** @type {Step[]} */
    const steps = [];
    for (let x = 0, y = 0; x < before.length || y < after.length; ) {
      if (x < before.length && before[x].hasMoved !== false) {
        steps.push({ edit: before[x].partner ? "moved_out" : "removed", slot: before[x++] });
      } else if (after[y].hasMoved !== false) {
        steps.push({ edit: after[y].partner ? "moved_in" : "added", slot: after[y++] });
      } else {
        steps.push({ edit: before[x++].leaf.key === after[y].leaf.key ? "same" : "edited", slot: after[y++] });
      }
    }
    return steps;
  }

  /**
   * The steps of each section, in reading order. Blocks may move between sections.
   * @param {KeyedLeaf[][][]} pairs The old and the new blocks of each section.
   * @returns {Step[][]}
   */
  return function align(pairs) {
    const sections = pairs.map((sides, section) => {
      /** @type {Slot[][]} */
      const [before, after] = sides.map((leaves) => leaves.map((leaf, index) => ({ leaf, section, index })));
      const edits = lwDiffText.edits(sides[0].map(({ key }) => key), sides[1].map(({ key }) => key));
      return { after, edits, gaps: edits.map((edit) => [before.slice(...edit.old), after.slice(...edit.new)]) };
    });
    const gaps = sections.flatMap(({ gaps }) => gaps);
    const movable = (/** @type {number} */ side) => free(gaps.flatMap((gap) => gap[side])).filter(({ leaf }) => leaf.text && leaf.element !== "th");

    for (const firsts of gaps.map((gap) => gap.map((slots) => slots[0]))) {
      if (firsts.every((slot) => slot?.index === 0 && kind(slot.leaf) === "heading")) pair(firsts[0], firsts[1], false);
    }
    /** @type {Map<string, Slot[]>} */
    const removed = new Map();
    for (const old of movable(0)) if (!removed.get(old.leaf.key)?.push(old)) removed.set(old.leaf.key, [old]);
    for (const slot of movable(1)) {
      const old = removed.get(slot.leaf.key)?.shift();
      if (old) pair(old, slot, true);
    }
    gaps.forEach(pairEdited);
    const [left, right] = [movable(0), movable(1)];
    for (const { old, slot } of left.length * right.length > MOVE_BUDGET ? [] : candidates(left, right, MOVE_BUDGET, MOVED_AND_EDITED)) {
      if (!old.partner && !slot.partner) pair(old, slot, true);
    }

    return sections.map(({ after, edits, gaps }) => {
      /** @type {(from: number, to?: number) => Step[]} */
      const same = (from, to) => after.slice(from, to).map((slot) => ({ edit: "same", slot }));
      const changed = edits.flatMap((edit, index) => same(edits[index - 1]?.new[1] ?? 0, edit.new[0]).concat(stepsOf(gaps[index])));
      return changed.concat(same(edits.at(-1)?.new[1] ?? 0));
    });
  };
})();
