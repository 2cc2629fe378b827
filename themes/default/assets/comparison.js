// Draws what differs between two versions, in the markup of templates/changes.html.
/* exported lwComparison */
/* global livingwiki, lwAlign, lwDiffText, lwLeaf */
"use strict";

const lwComparison = (() => {
  /**
   * @typedef {{before?: SectionText, after?: SectionText, section: SectionText, change: string}} SectionDiff
   * @typedef {{edit: string, leaf: Leaf, otherEnd?: string, links: string[][]}} Hunk
   */
  const { element, word } = livingwiki;

  /** @param {SectionText} section */
  const nameOf = ({ depth, number, title }) => (depth === 0 ? word("front") : number ? `§${number} ${title}` : title);

  /**
   * A section with those below it; with no id, all.
   * @param {SectionText[]} sections
   * @param {string} id
   */
  function under(sections, id) {
    const start = sections.findIndex((section) => section.id === id);
    if (start < 0) return id ? [] : sections;
    const end = sections.findIndex(({ depth }, index) => index > start && (depth <= sections[start].depth || start === 0));
    return sections.slice(start, end < 0 ? undefined : end);
  }

  /**
   * @param {SectionText} before
   * @param {SectionText} after
   */
  function changeOf(before, after) {
    const isSameFrom = (/** @type {number} */ first) =>
      before.blocks.length === after.blocks.length && before.blocks.every(({ key }, index) => index < first || key === after.blocks[index].key);
    if (before.number === after.number) return isSameFrom(0) ? "" : "edited";
    return before.title === after.title && isSameFrom(1) ? "renumbered" : "edited";
  }

  /**
   * @param {SectionText[]} older
   * @param {SectionText[]} newer
   * @returns {SectionDiff[]}
   */
  function differing(older, newer) {
    const [olds, news] = [older, newer].map((sections) => new Map(sections.map((section) => [section.id, section])));
    const order = lwDiffText.edits([...olds.keys()], [...news.keys()]);
    const removed = order.flatMap((edit) =>
      older.slice(...edit.old).filter(({ id }) => !news.has(id)).map((before) => ({ at: edit.new[0], before, section: before, change: "removed" })),
    );
    const kept = newer.map((after, at) => {
      const before = olds.get(after.id);
      const isDisplaced = order.some((edit) => edit.new[0] <= at && at < edit.new[1]);
      return { at, before, after, section: after, change: before ? changeOf(before, after) || (isDisplaced ? "moved" : "") : "added" };
    });
    return [...removed, ...kept].filter(({ change }) => change).sort((a, b) => a.at - b.at);
  }

  /**
   * @param {Step} step
   * @param {SectionDiff[]} diffs
   * @returns {Hunk}
   */
  function hunkOf({ edit, slot: { leaf, partner } }, diffs) {
    const otherEnd = partner && edit !== "edited" ? nameOf(diffs[partner.section].section) : undefined;
    if (!partner || edit === "moved_out") {
      /** @type {LeafMark[]} */
      const whole = partner ? [] : [[0, leaf.text.length, edit === "added" ? "ins" : "del", ""]];
      return { edit, otherEnd, leaf: { ...leaf, marks: [...whole, ...leaf.marks] }, links: [[], []] };
    }
    const [before, after] = [partner.leaf, leaf].map(({ marks }) => marks.filter((mark) => ["link", "image"].includes(mark[2])).map((mark) => mark[3]));
    const edits = lwDiffText.edits(before, after);
    const links = [edits.flatMap((one) => before.slice(...one.old)), edits.flatMap((one) => after.slice(...one.new))];
    if (partner.leaf.text !== leaf.text) return { edit, otherEnd, links, leaf: lwDiffText.merge(partner.leaf, leaf) };
    return { edit: otherEnd ? edit : "restyled", otherEnd, links, leaf };
  }

  /**
   * One changed passage, or the changed rows of one table.
   * @param {{header?: Leaf, hunks: Hunk[]}} group
   */
  function drawHunks({ header, hunks }) {
    const isUniform = hunks.every(({ edit }) => edit === hunks[0].edit);
    const { edit, otherEnd = "" } = isUniform ? hunks[0] : { edit: "edited" };
    const drawn = hunks.map(({ leaf }) => lwLeaf.draw(leaf, true));
    const isTable = drawn[0].localName === "tr";
    if (isTable) drawn.forEach((row, index) => row.classList.add(hunks[index].edit));
    const content = isTable ? [lwLeaf.table(header ? [lwLeaf.draw(header), ...drawn] : drawn)] : drawn;
    const targets = /** @type {const} */ (["del", "ins"]).flatMap((name, side) =>
      hunks.flatMap(({ links }) => links[side]).flatMap((url) => [" ", element(name, {}, [url])]),
    );
    if (targets.length > 0) content.push(element("p", { class: "targets" }, [`${word("link_target")}:`, ...targets]));
    return element("div", { class: `hunk ${edit}`, tabindex: "-1" }, [
      element("p", { class: "edit" }, [`${word(`edit_${edit}`)} ${otherEnd}`.trim()]),
      element("div", { class: "text prose" }, content),
    ]);
  }

  /**
   * @param {Step[]} steps
   * @param {SectionDiff[]} diffs
   */
  function drawSteps(steps, diffs) {
    /** @type {{header?: Leaf, hunks: Hunk[]}[]} */
    const groups = [];
    /** @type {Leaf | undefined} */
    let header;
    let inTable = false;
    for (const step of steps) {
      const { leaf } = step.slot;
      if (step.edit !== "same") {
        if (!inTable || leaf.element !== "td") groups.push({ header: leaf.element === "td" ? header : undefined, hunks: [] });
        groups[groups.length - 1].hunks.push(hunkOf(step, diffs));
        [header, inTable] = [undefined, /^t[hd]$/.test(leaf.element)];
      } else if (leaf.element !== "td") {
        [header, inTable] = [leaf.element === "th" ? leaf : undefined, false];
      }
    }
    return groups.map(drawHunks);
  }

  /** @param {SectionDiff} diff */
  const titled = ({ section, change }) => [
    element("a", { href: livingwiki.url(section.url) }, [nameOf(section)]),
    " ",
    element("span", { class: `badge ${change}` }, [word(`change_${change}`)]),
  ];

  /**
   * @param {DocHistory} history
   * @param {SectionDiff[]} diffs
   * @param {SectionText[][]} sides
   */
  function drawSummary(history, diffs, sides) {
    /** @type {[string, (Node | string)[]][]} */
    const rows = [["sections", diffs.filter(({ section }) => section.depth > 0).map((diff) => element("li", {}, titled(diff)))]];
    for (const what of /** @type {const} */ (["papers", "disputes"])) {
      const [before, after] = sides.map((sections) => new Set(sections.flatMap((section) => [...section[what]])));
      // Disputes go by number, so that D9 comes before D10.
      const order = what === "disputes" ? new Intl.Collator("en", { numeric: true }).compare : undefined;
      const links = (/** @type {Set<string>} */ ids, /** @type {Set<string>} */ except) =>
        [...ids].filter((id) => !except.has(id)).sort(order).map((id) => {
          const url = what === "papers" ? `papers/${id}.html` : history.disputeUrl(id);
          return element("li", { class: "inline" }, [url ? element("a", { href: livingwiki.url(url) }, [id]) : id, " "]);
        });
      rows.push([`${what}_added`, links(after, before)], [`${what}_removed`, links(before, after)]);
    }
    const filled = rows.filter(([, entries]) => entries.length > 0);
    return element("dl", { class: "summary" }, filled.flatMap(([key, entries]) => [element("dt", {}, [word(key)]), element("dd", {}, [element("ul", {}, entries)])]));
  }

  /**
   * @param {DocHistory} history
   * @param {SectionText[]} older
   * @param {SectionText[]} newer
   * @param {string} id The one section to show, or "" for all.
   * @returns {HTMLElement[]}
   */
  function draw(history, older, newer, id) {
    // The whole doc is aligned even for one section, so that a passage that left it shows as moved.
    const diffs = differing(older, newer);
    const steps = lwAlign(diffs.map(({ before, after }) => [before?.blocks ?? [], after?.blocks ?? []]));
    const sides = [under(older, id), under(newer, id)];
    const wanted = new Set(sides.flat().map((section) => section.id));
    const shown = diffs.filter(({ section }) => wanted.has(section.id));
    if (shown.length === 0) return [element("p", {}, [word("no_changes")])];
    const drawSection = (/** @type {SectionDiff} */ diff) =>
      element("section", { class: "changed" }, [element("h2", {}, titled(diff)), ...drawSteps(steps[diffs.indexOf(diff)], diffs)]);
    return [drawSummary(history, shown, sides), ...shown.map(drawSection)];
  }

  return { draw, nameOf, under };
})();
