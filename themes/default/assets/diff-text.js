// The edits between two sequences, and within a passage. It mirrors src/model/diff/{token,text,merge}.rs.
/* exported lwDiffText */
"use strict";

/** @typedef {{old: Span, new: Span}} Edit */

const lwDiffText = (() => {
  /** Past this many edits, two sequences count as unrelated. */
  const EDIT_BUDGET = 2000;
  const CHANCE_MATCH_CHARS = 2;
  const MIN_KEPT = 0.4;
  const CONTEXT_CHARS = 60;

  const WORD = String.raw`(?:[0-9A-Za-z]|(?=\p{Alphabetic})[\u00c0-\u052f])+`;
  const TOKEN = new RegExp(String.raw`${WORD}(?:(?:(?<=\d),(?=\d)|[-./:_=?&#%]+)${WORD})*%?|[^]`, "gu");

  /** @param {string} text */
  const tokens = (text) => text.match(TOKEN) ?? [];
  /** @param {string} text */
  const clauses = (text) => text.split(/(?<=[。；，、\n\t]| [·+] )|(?=[①-⑳])/u).filter(Boolean);
  /** @param {string} text */
  const count = (text) => [...text].length;

  /**
   * Myers' algorithm: the pairs of indexes of a longest common subsequence.
   * @param {string[]} a
   * @param {string[]} b
   */
  function common(a, b) {
    /** @type {Int32Array[]} How far into `a` each diagonal reaches, after each number of edits. */
    const reach = [];
    const at = (/** @type {number} */ edits, /** @type {number} */ diagonal) => reach[edits]?.[(diagonal + edits) / 2] ?? -1;
    const start = (/** @type {number} */ edits, /** @type {number} */ diagonal) =>
      Math.max(at(edits - 1, diagonal - 1) + 1, at(edits - 1, diagonal + 1));
    const goal = a.length - b.length;
    while (at(reach.length - 1, goal) < a.length) {
      const edits = reach.length;
      if (edits > EDIT_BUDGET) return [];
      const furthest = (/** @type {number} */ index) => {
        const diagonal = 2 * index - edits;
        let x = start(edits, diagonal);
        while (x < a.length && a[x] === b[x - diagonal]) x++;
        return x;
      };
      reach.push(new Int32Array(edits + 1).map((_, index) => furthest(index)));
    }
    const pairs = [];
    for (let edits = reach.length - 1, diagonal = goal; edits >= 0; edits--) {
      const from = start(edits, diagonal);
      for (let x = at(edits, diagonal) - 1; x >= from; x--) pairs.push([x, x - diagonal]);
      diagonal += from === at(edits - 1, diagonal + 1) ? 1 : -1;
    }
    return pairs.reverse();
  }

  /**
   * @param {string[]} before
   * @param {string[]} after
   * @returns {Edit[]}
   */
  function edits(before, after) {
    let [head, tail] = [0, 0];
    const shortest = Math.min(before.length, after.length);
    while (head < shortest && before[head] === after[head]) head++;
    while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    // What only one side has cannot match, and would only spend the budget.
    const shared = (/** @type {string[]} */ items, /** @type {Set<string>} */ other) =>
      [...items.keys()].slice(head, items.length - tail).filter((index) => other.has(items[index]));
    const [left, right] = [shared(before, new Set(after)), shared(after, new Set(before))];
    const pairs = common(
      left.map((index) => before[index]),
      right.map((index) => after[index]),
    );

    /** @type {Edit[]} */
    const found = [];
    let [x, y] = [head, head];
    for (const [i, j] of [...pairs.map(([i, j]) => [left[i], right[j]]), [before.length - tail, after.length - tail]]) {
      if (i > x || j > y) found.push({ old: [x, i], new: [y, j] });
      [x, y] = [i + 1, j + 1];
    }
    return found;
  }

  /**
   * @param {Edit} edit
   * @param {(at: number) => number} inOld
   * @param {(at: number) => number} inNew
   * @returns {Edit}
   */
  const moved = (edit, inOld, inNew) => ({ old: [inOld(edit.old[0]), inOld(edit.old[1])], new: [inNew(edit.new[0]), inNew(edit.new[1])] });

  /**
   * The edits between two lists of pieces, as offsets in the texts that they start at `base` of.
   * @param {string[]} before
   * @param {string[]} after
   * @param {Span} base
   */
  function editsInText(before, after, base) {
    const [inOld, inNew] = [before, after].map((pieces, side) => {
      const offsets = [base[side]];
      for (const piece of pieces) offsets.push(offsets[offsets.length - 1] + piece.length);
      return (/** @type {number} */ index) => offsets[index];
    });
    return edits(before, after).map((edit) => moved(edit, inOld, inNew));
  }

  /**
   * @param {string} before
   * @param {string} after
   * @returns {Edit[]}
   */
  function compareWhole(before, after) {
    /** @type {Edit[]} */
    const found = [];
    for (const clause of editsInText(clauses(before), clauses(after), [0, 0])) {
      for (const edit of editsInText(tokens(before.slice(...clause.old)), tokens(after.slice(...clause.new)), [
        clause.old[0],
        clause.new[0],
      ])) {
        const last = found.at(-1);
        const between = before.slice(last?.old[1], edit.old[0]);
        if (last && count(between) <= CHANCE_MATCH_CHARS && !/[\t\n]/.test(between))
          [last.old[1], last.new[1]] = [edit.old[1], edit.new[1]];
        else found.push(edit);
      }
    }
    const kept = found.reduce((kept, edit) => kept - tokens(before.slice(...edit.old)).length, tokens(before).length);
    return kept < MIN_KEPT * Math.min(tokens(before).length, tokens(after).length)
      ? [{ old: [0, before.length], new: [0, after.length] }]
      : found;
  }

  /**
   * Rows with the same number of cells are compared cell by cell.
   * @param {string} before
   * @param {string} after
   */
  function compare(before, after) {
    const [oldCells, newCells] = [before.split("\t"), after.split("\t")];
    if (oldCells.length !== newCells.length) return compareWhole(before, after);
    let [oldStart, newStart] = [0, 0];
    return oldCells.flatMap((cell, index) => {
      const found = compareWhole(cell, newCells[index]).map((edit) =>
        moved(
          edit,
          (at) => at + oldStart,
          (at) => at + newStart,
        ),
      );
      oldStart += cell.length + 1;
      newStart += newCells[index].length + 1;
      return found;
    });
  }

  /** @param {string[]} pieces The length of as many as fit the context. */
  function context(pieces) {
    let [chars, length] = [0, 0];
    for (const piece of pieces) {
      if ((chars += count(piece)) > CONTEXT_CHARS) break;
      length += piece.length;
    }
    return length;
  }

  /**
   * The new leaf with the deleted text put back in, and long unchanged stretches marked to fold.
   * @param {Leaf} before
   * @param {Leaf} after
   * @returns {Leaf}
   */
  function merge(before, after) {
    const found = compare(before.text, after.text);
    /** @type {Leaf} */
    const merged = { element: after.element, text: "", marks: [] };
    const push = (/** @type {string} */ text, element = "") => {
      if (text && element) merged.marks.push([merged.text.length, merged.text.length + text.length, element, ""]);
      merged.text += text;
    };
    const pushUnchanged = (/** @type {string} */ text, /** @type {boolean} */ afterChange, /** @type {boolean} */ beforeChange) => {
      const [start, end] = [afterChange ? context(tokens(text)) : 0, text.length - (beforeChange ? context(tokens(text).reverse()) : 0)];
      if (/^t[hd]$/.test(after.element) || count(text.slice(start, end)) <= CONTEXT_CHARS) return push(text);
      push(text.slice(0, start));
      push(text.slice(start, end), "fold");
      push(text.slice(end));
    };
    let copied = 0;
    for (const edit of found) {
      pushUnchanged(after.text.slice(copied, edit.new[0]), copied > 0, true);
      push(before.text.slice(...edit.old), "del");
      push(after.text.slice(...edit.new), "ins");
      copied = edit.new[1];
    }
    pushUnchanged(after.text.slice(copied), true, false);

    const deletedBefore = (/** @type {number} */ at) =>
      found.reduce((sum, edit) => sum + (edit.new[0] < at ? edit.old[1] - edit.old[0] : 0), 0);
    for (const [start, end, element, value] of after.marks)
      merged.marks.push([start + deletedBefore(start + 1), end + deletedBefore(end), element, value]);
    return merged;
  }

  return { tokens, edits, compare, merge };
})();
