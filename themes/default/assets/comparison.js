// Draws what differs between two versions, in the markup of templates/changes.html.
/* exported lwComparison */
/* global livingwiki, lwAlign, lwDiffText, lwLeaf */
"use strict";

const lwComparison = (() => {
  /**
   * @typedef {Record<"within" | "alone", (id: string) => string>} Addresses Where a comparison shows a section: among the others, or alone.
   * @typedef {{before?: SectionText, after?: SectionText, section: SectionText, change: string}} SectionDiff
   * @typedef {{edit: string, leaf: Leaf, otherEnd?: SectionText, links: string[][], formats: string[][]}} Hunk
   */
  const { element, word } = livingwiki;
  const QUOTED_CHARS = 60;
  const IDS_UNFOLDED = 12;
  const INLINE_FORMATS = {
    strong: "bold",
    em: "italic",
    s: "struck_out",
    code: "code",
    mark: "highlighted",
    u: "underlined",
    sub: "subscript",
    sup: "superscript",
  };

  /** @type {(name: string, detail: string | number) => string} */
  const format = (name, detail) => `${word(`format_${name}`)} ${detail}`.trimEnd();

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
      before.blocks.length === after.blocks.length &&
      before.blocks.every(({ key }, index) => index < first || key === after.blocks[index].key);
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
      older
        .slice(...edit.old)
        .filter(({ id }) => !news.has(id))
        .map((before) => ({ at: edit.new[0], before, section: before, change: "removed" })),
    );
    const kept = newer.map((after, at) => {
      const before = olds.get(after.id);
      const isDisplaced = order.some((edit) => edit.new[0] <= at && at < edit.new[1]);
      return { at, before, after, section: after, change: before ? changeOf(before, after) || (isDisplaced ? "moved" : "") : "added" };
    });
    return [...removed, ...kept].filter(({ change }) => change).sort((a, b) => a.at - b.at);
  }

  /**
   * What a block is, and what it lies in. This and the next mirror src/model/diff/format.rs.
   * @param {KeyedLeaf} leaf
   */
  function shapeOf({ element: name, nesting = "" }) {
    const lists = nesting.replaceAll(">", "");
    const shape = [];
    if (lists.length < nesting.length) shape.push(format("quote", nesting.length - lists.length));
    if (lists) shape.push(format({ "-": "bullet", "#": "numbered" }[lists.slice(-1)] ?? "indented", lists.length));
    if (/^h\d$/.test(name)) shape.push(format("heading", name[1]));
    if (name.startsWith("pre ")) shape.push(format("code", name.slice(4)));
    if (name === "th") shape.push(format("table_header", ""));
    return shape;
  }

  /**
   * The formats that a block lost, and those that it gained.
   * @param {KeyedLeaf} before
   * @param {KeyedLeaf} after
   */
  function changedFormats(before, after) {
    const shapes = [before, after].map(shapeOf);
    const changed = shapes.map((shape, side) => shape.filter((one) => !shapes[1 - side].includes(one)));
    const used = Object.entries(INLINE_FORMATS).filter(([tag]) =>
      [before, after].some(({ marks }) => marks.some((mark) => mark[2] === tag)),
    );
    const edits = used.length > 0 ? lwDiffText.compare(before.text, after.text) : [];
    for (const [tag, name] of used) {
      const [was, is] = [before, after].map(({ text, marks }) =>
        marks.filter((mark) => mark[2] === tag).reduce((covered, [start, end]) => covered.fill(1, start, end), new Uint8Array(text.length)),
      );
      /** @type {{side: number, start: number, end: number}[]} */
      const runs = [];
      for (let index = 0; index <= edits.length; index++) {
        const end = edits[index]?.new[0] ?? after.text.length;
        for (let x = edits[index - 1]?.old[1] ?? 0, y = edits[index - 1]?.new[1] ?? 0; y < end; x++, y++) {
          if (was[x] === is[y]) continue;
          const last = runs.at(-1);
          if (last?.end === y && last.side === is[y]) last.end++;
          else runs.push({ side: is[y], start: y, end: y + 1 });
        }
      }
      for (const { side, start, end } of runs) {
        const chars = [...after.text.slice(start, end).trim()];
        if (chars.length > 0)
          changed[side].push(format(name, chars.slice(0, QUOTED_CHARS).join("") + (chars.length > QUOTED_CHARS ? "…" : "")));
      }
    }
    return changed;
  }

  /**
   * @param {Step} step
   * @param {SectionDiff[]} diffs
   * @returns {Hunk}
   */
  function hunkOf({ edit, regrouped, slot: { leaf, partner } }, diffs) {
    const otherEnd = partner && edit !== "edited" ? diffs[partner.section].section : undefined;
    if (!partner || edit === "moved_out") {
      /** @type {LeafMark[]} */
      const whole = partner ? [] : [[0, leaf.text.length, edit === "added" ? "ins" : "del", ""]];
      return { edit, otherEnd, leaf: { ...leaf, marks: [...whole, ...leaf.marks] }, links: [[], []], formats: [[], []] };
    }
    const [before, after] = [partner.leaf, leaf].map(({ marks }) =>
      marks.filter((mark) => ["link", "image"].includes(mark[2])).map((mark) => mark[3]),
    );
    const edits = lwDiffText.edits(before, after);
    const links = [edits.flatMap((one) => before.slice(...one.old)), edits.flatMap((one) => after.slice(...one.new))];
    const formats = changedFormats(partner.leaf, leaf);
    if (partner.leaf.text !== leaf.text)
      return { edit: regrouped ?? edit, otherEnd, links, formats, leaf: lwDiffText.merge(partner.leaf, leaf) };
    return { edit: otherEnd ? edit : "restyled", otherEnd, links, formats, leaf };
  }

  /**
   * One changed passage, or the changed rows of one table.
   * @param {{header?: Leaf, hunks: Hunk[]}} group
   * @param {SectionText} section
   */
  function drawHunks({ header, hunks }, section) {
    const isUniform = hunks.every(({ edit }) => edit === hunks[0].edit);
    const { edit, otherEnd = undefined } = isUniform ? hunks[0] : { edit: "edited" };
    const drawn = hunks.map(({ leaf }) => lwLeaf.draw(leaf, true));
    const isTable = drawn[0].localName === "tr";
    if (isTable) drawn.forEach((row, index) => row.classList.add(hunks[index].edit));
    const content = isTable ? [lwLeaf.table(header ? [lwLeaf.draw(header), ...drawn] : drawn)] : drawn;
    for (const [what, label] of /** @type {const} */ ([
      ["formats", word("format")],
      ["links", word("link_target")],
    ])) {
      const marked = /** @type {const} */ (["del", "ins"]).flatMap((name, side) =>
        hunks.flatMap((hunk) => hunk[what][side]).flatMap((text) => [" ", element(name, {}, [text])]),
      );
      if (marked.length > 0) content.push(element("p", { class: "targets" }, [`${label}:`, ...marked]));
    }
    const label = otherEnd === section ? word(`reorder_${edit}`) : `${word(`edit_${edit}`)} ${otherEnd ? nameOf(otherEnd) : ""}`.trim();
    return element("div", { class: `hunk ${edit}`, tabindex: "-1" }, [
      element("p", { class: "edit" }, [label]),
      element("div", { class: "text prose" }, content),
    ]);
  }

  /**
   * @param {Step[]} steps
   * @param {SectionDiff[]} diffs
   * @param {SectionText} section
   */
  function drawSteps(steps, diffs, section) {
    /** @type {{header?: Leaf, hunks: Hunk[]}[]} */
    const groups = [];
    /** @type {Leaf | undefined} */
    let header;
    let inTable = false;
    const movement = (/** @type {Hunk | undefined} */ hunk) => hunk?.otherEnd && `${hunk.edit} ${hunk.otherEnd.id}`;
    for (const step of steps) {
      const { leaf } = step.slot;
      if (step.edit !== "same") {
        const hunk = hunkOf(step, diffs);
        // Only the label of its group says that a row moved.
        const continuesTable = inTable && leaf.element === "td" && movement(groups.at(-1)?.hunks.at(-1)) === movement(hunk);
        if (leaf.element !== "td") header = undefined;
        if (!continuesTable) groups.push({ header, hunks: [] });
        groups[groups.length - 1].hunks.push(hunk);
        inTable = /^t[hd]$/.test(leaf.element);
      } else if (leaf.element !== "td") {
        [header, inTable] = [leaf.element === "th" ? leaf : undefined, false];
      }
    }
    return groups.map((group) => drawHunks(group, section));
  }

  /**
   * @param {SectionDiff} diff
   * @param {string} [href] By default, the section's page of today.
   */
  const titled = ({ section, change }, href = livingwiki.url(section.url)) => [
    element("a", { href }, [nameOf(section)]),
    " ",
    element("span", { class: `badge ${change}` }, [word(`change_${change}`)]),
  ];

  /**
   * @param {DocHistory} history
   * @param {SectionDiff[]} diffs
   * @param {SectionText[][]} sides
   * @param {Addresses} [addresses]
   */
  function drawSummary(history, diffs, sides, addresses) {
    /** @type {[string, (Node | string)[]][]} */
    const rows = [
      [
        "sections",
        diffs.filter(({ section }) => section.depth > 0).map((diff) => element("li", {}, titled(diff, addresses?.within(diff.section.id)))),
      ],
    ];
    const [before, after] = sides.map((sections) => {
      const all = (/** @type {"papers" | "raised" | "settled"} */ what) => new Set(sections.flatMap((section) => [...section[what]]));
      const [papers, raised, settled] = [all("papers"), all("raised"), all("settled")];
      return { papers, raised, settled, listed: new Set([...raised, ...settled]) };
    });
    for (const [key, ids, except] of /** @type {const} */ ([
      ["papers_added", after.papers, before.papers],
      ["papers_removed", before.papers, after.papers],
      ["disputes_added", after.raised, before.listed],
      ["disputes_closed", after.settled, before.settled],
      ["disputes_removed", before.listed, after.listed],
    ])) {
      const isPaper = key.startsWith("papers");
      // Disputes go by number, so that D9 comes before D10.
      const order = isPaper ? undefined : new Intl.Collator("en", { numeric: true }).compare;
      const link = (/** @type {string} */ id) => {
        const url = isPaper ? `papers/${id}.html` : history.disputeUrl(id);
        const kind = isPaper ? "paper" : "dispute";
        return element("li", { class: "inline" }, [url ? element("a", { class: kind, href: livingwiki.url(url) }, [id]) : id, " "]);
      };
      rows.push([
        key,
        [...ids]
          .filter((id) => !except.has(id))
          .sort(order)
          .map(link),
      ]);
    }
    const filled = rows.filter(([, entries]) => entries.length > 0);
    /** @type {(key: string, entries: (Node | string)[]) => Element} */
    const list = (key, entries) =>
      key !== "sections" && entries.length > IDS_UNFOLDED
        ? element("details", {}, [element("summary", {}, [String(entries.length)]), element("ul", {}, entries)])
        : element("ul", {}, entries);
    return element(
      "dl",
      { class: "summary" },
      filled.flatMap(([key, entries]) => [element("dt", {}, [word(key)]), element("dd", {}, [list(key, entries)])]),
    );
  }

  /**
   * @param {DocHistory} history
   * @param {SectionText[]} older
   * @param {SectionText[]} newer
   * @param {string} id The one section to show, or "" for all.
   * @param {Addresses} [addresses]
   * @returns {HTMLElement[]}
   */
  function draw(history, older, newer, id, addresses) {
    // The whole doc is aligned even for one section, so that a passage that left it shows as moved.
    const diffs = differing(older, newer);
    const steps = lwAlign(diffs.map(({ before, after }) => [before?.blocks ?? [], after?.blocks ?? []]));
    const sides = [under(older, id), under(newer, id)];
    const wanted = new Set(sides.flat().map((section) => section.id));
    const shown = diffs.filter(({ section }) => wanted.has(section.id));
    if (shown.length === 0) return [element("p", {}, [word("no_changes")])];
    const drawSection = (/** @type {SectionDiff} */ diff) => {
      const today = addresses
        ? [" ", element("a", { class: "aside", href: livingwiki.url(diff.section.url) }, [word("section_today")])]
        : [];
      const heading = element("h2", {}, [...titled(diff, addresses?.alone(diff.section.id)), ...today]);
      return element("section", { class: "changed", "data-section": diff.section.id }, [
        heading,
        ...drawSteps(steps[diffs.indexOf(diff)], diffs, diff.section),
      ]);
    };
    return [drawSummary(history, shown, sides, addresses), ...shown.map(drawSection)];
  }

  return { draw, nameOf, under };
})();
