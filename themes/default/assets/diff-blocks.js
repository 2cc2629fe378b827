// Matches the blocks of two versions: equal, moved, split or joined, edited. It mirrors src/model/diff/{blocks,regroup}.rs.
/* exported lwAlign */
/* global lwDiffText */
"use strict";

/**
 * @typedef {Leaf & {key: string, nesting?: string}} KeyedLeaf
 * @typedef {{leaf: KeyedLeaf, section: number, index: number, partner?: Slot, hasMoved?: boolean}} Slot
 * @typedef {{edit: "same" | "edited" | "removed" | "added" | "moved_out" | "moved_in", slot: Slot, regrouped?: "split" | "joined"}} Step
 *   `slot` is the new block, where there is one. The pieces of a split or a join are one block there.
 */

const lwAlign = (() => {
  const EDITED = 0.4;
  const MOVED_AND_EDITED = 0.7;
  const BAND = 40;
  const MOVE_BUDGET = 40_000;
  const PIECE_IN_WHOLE = 0.5;
  const REGROUPED = 0.7;

  /** @param {Leaf} leaf Headings of any level are of one kind, and so are all rows. */
  const kind = ({ element }) =>
    element
      .replace(/^h\d$/, "heading")
      .replace(/^t[hd]$/, "row")
      .replace(/ .*/, "");

  /** @param {string} text Its pairs of neighbouring tokens, counted. */
  function fingerprint(text) {
    const words = ["", ...lwDiffText.tokens(text).filter((token) => token.trim()), ""];
    /** @type {Map<string, number>} */
    const pairs = new Map();
    for (const pair of words.slice(1).map((word, index) => `${words[index]} ${word}`)) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    return { pairs, size: words.length - 1 };
  }

  /** @typedef {ReturnType<typeof fingerprint>} Fingerprint */

  /** @type {(a: Fingerprint, b: Fingerprint) => number} How many pairs both have. */
  function shared(a, b) {
    let count = 0;
    for (const [pair, times] of a.pairs) count += Math.min(times, b.pairs.get(pair) ?? 0);
    return count;
  }

  /** @type {(a: Fingerprint, b: Fingerprint) => number} */
  const similarity = (a, b) => (2 * shared(a, b)) / (a.size + b.size);

  /** @type {(old: Leaf, leaf: Leaf, score: number) => number} A first cell or first link outranks the words. */
  function likeness(old, leaf, score) {
    const [before, after] = [old, leaf].map(({ marks }) => marks.filter((mark) => mark[2] === "link").map((mark) => mark[3]));
    const haveLinks = before.length > 0 && after.length > 0;
    const isSameRow = kind(old) === "row" && old.text.split("\t")[0] === leaf.text.split("\t")[0];
    if (isSameRow || (haveLinks && before[0] === after[0])) return Math.max(score, EDITED);
    return haveLinks && score < MOVED_AND_EDITED && !after.some((url) => before.includes(url)) ? 0 : score;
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
      return near.map(({ slot, ...newPrint }) => ({ old, slot, score: likeness(old.leaf, slot.leaf, similarity(oldPrint, newPrint)) }));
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

  /** @typedef {(Fingerprint & {text: string}) | undefined} Paragraph Nothing for another kind of block, or one that is paired. */

  /**
   * For each whole that a run of the others makes up: how alike they are, and the two spans.
   * @param {Paragraph[]} wholes
   * @param {Paragraph[]} others
   */
  function wholesWithPieces(wholes, others) {
    return wholes.flatMap((whole, index) => {
      if (!whole) return [];
      const isPiece = (/** @type {Paragraph} */ other) => other && shared(other, whole) / Math.max(other.size - 2, 1) >= PIECE_IN_WHOLE;
      const centre = Math.floor((index * others.length) / wholes.length);
      let best = { score: 0, whole: [index, index + 1], pieces: [0, 0] };
      for (let start = Math.max(centre - BAND, 0); start <= centre + BAND; start++) {
        for (let end = start + 1, score = 0; end - start <= BAND && isPiece(others[end - 1]); end++) {
          const grown = similarity(
            fingerprint(
              others
                .slice(start, end)
                .map((piece) => piece?.text)
                .join(" "),
            ),
            whole,
          );
          if (grown <= score) break;
          score = grown;
          if (score > best.score) best = { ...best, score, pieces: [start, end] };
        }
      }
      return best.pieces[1] - best.pieces[0] > 1 && best.score >= REGROUPED ? [best] : [];
    });
  }

  /**
   * Cuts a gap at its splits and joins. Every second part of the result is one of those.
   * @param {Slot[][]} gap
   * @returns {Slot[][][]}
   */
  function cutAtRegroupings([before, after]) {
    if (before.length === 0 || after.length === 0 || before.length + after.length < 3) return [[before, after]];
    const paragraph = (/** @type {Slot} */ { leaf, partner }) =>
      leaf.element === "p" && !partner ? { text: leaf.text, ...fingerprint(leaf.text) } : undefined;
    const [olds, news] = [before.map(paragraph), after.map(paragraph)];
    const splits = wholesWithPieces(olds, news).map(({ score, whole, pieces }) => ({ score, old: whole, new: pieces }));
    const joins = wholesWithPieces(news, olds).map(({ score, whole, pieces }) => ({ score, old: pieces, new: whole }));
    /** @type {(a: typeof splits[0], b: typeof splits[0]) => boolean} */
    const precedes = (a, b) => a.old[1] <= b.old[0] && a.new[1] <= b.new[0];
    /** @type {typeof splits} */
    const taken = [];
    for (const found of [...splits, ...joins].sort((a, b) => b.score - a.score)) {
      if (taken.every((other) => precedes(other, found) || precedes(found, other))) taken.push(found);
    }
    taken.sort((a, b) => a.old[0] - b.old[0]);
    const oldCuts = [0, ...taken.flatMap((found) => found.old)];
    const newCuts = [0, ...taken.flatMap((found) => found.new)];
    return oldCuts.map((cut, index) => [before.slice(cut, oldCuts[index + 1]), after.slice(newCuts[index], newCuts[index + 1])]);
  }

  /**
   * The step of a split or a join. Each side is one block, with a sign at each break.
   * @param {Slot[][]} sides
   * @returns {Step}
   */
  function regrouping(sides) {
    const [old, slot] = sides.map((pieces) => {
      /** @type {KeyedLeaf} */
      const all = { ...pieces[pieces.length - 1].leaf, text: "", marks: [] };
      for (const [index, { leaf }] of pieces.entries()) {
        if (index > 0) all.text += "¶\n";
        for (const [start, end, ...rest] of leaf.marks) all.marks.push([all.text.length + start, all.text.length + end, ...rest]);
        all.text += leaf.text;
      }
      return { ...pieces[0], leaf: all };
    });
    return { edit: "edited", regrouped: sides[0].length === 1 ? "split" : "joined", slot: { ...slot, partner: old } };
  }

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
    for (let x = 0, y = 0; x < before.length || y < after.length;) {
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
      const edits = lwDiffText.edits(
        sides[0].map(({ key }) => key),
        sides[1].map(({ key }) => key),
      );
      return { after, edits, gaps: edits.map((edit) => [before.slice(...edit.old), after.slice(...edit.new)]) };
    });
    let gaps = sections.flatMap(({ gaps }) => gaps);
    const movable = (/** @type {number} */ side) =>
      free(gaps.flatMap((gap) => gap[side])).filter(({ leaf }) => leaf.text && leaf.element !== "th");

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
    const parts = new Map(gaps.map((gap) => [gap, cutAtRegroupings(gap)]));
    gaps = [...parts.values()].flatMap((cut) => cut.filter((_, index) => index % 2 === 0));
    gaps.forEach(pairEdited);
    const [left, right] = [movable(0), movable(1)];
    for (const { old, slot } of left.length * right.length > MOVE_BUDGET ? [] : candidates(left, right, MOVE_BUDGET, MOVED_AND_EDITED)) {
      if (!old.partner && !slot.partner) pair(old, slot, true);
    }

    return sections.map(({ after, edits, gaps }) => {
      /** @type {(from: number, to?: number) => Step[]} */
      const same = (from, to) => after.slice(from, to).map((slot) => ({ edit: "same", slot }));
      const stepsIn = (/** @type {Slot[][]} */ gap) =>
        (parts.get(gap) ?? []).flatMap((part, index) => (index % 2 ? [regrouping(part)] : stepsOf(part)));
      const changed = edits.flatMap((edit, index) => same(edits[index - 1]?.new[1] ?? 0, edit.new[0]).concat(stepsIn(gaps[index])));
      return changed.concat(same(edits.at(-1)?.new[1] ?? 0));
    });
  };
})();
