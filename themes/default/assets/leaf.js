// Draws the blocks of old versions. Their text becomes text nodes, never markup.
/* exported lwLeaf */
/* global livingwiki */
"use strict";

const lwLeaf = (() => {
  const { element } = livingwiki;

  /**
   * @param {LeafMark} mark
   * @returns {HTMLElement}
   */
  function wrapper([, , name, value]) {
    if (name === "paper") return element("a", { class: "paper", href: livingwiki.url(`papers/${value}.html`) });
    if (name === "fold") return element("span", { class: "fold" });
    if (name === "image") return element("span", { class: "absent image", title: value });
    if (name !== "link" && name !== "url") return document.createElement(name);
    return /^(https?|mailto):/i.test(value) ? element("a", { href: value }) : element("span", { title: value });
  }

  /**
   * Appends a stretch of a leaf. Where marks overlap, the inner one is split.
   * @param {HTMLElement} parent
   * @param {Leaf} leaf
   * @param {Span} stretch
   */
  function fill(parent, { text, marks, element: name }, [from, to]) {
    const inside = marks.filter(([start, end]) => start < to && end > from).sort((a, b) => a[0] - b[0] || b[1] - a[1]);
    const bounds = [...new Set([from, to, ...inside.flatMap(([start, end]) => [start, end])])];
    const cuts = bounds.filter((at) => at >= from && at <= to).sort((a, b) => a - b);
    /** @type {{mark?: LeafMark, node: HTMLElement}[]} */
    const open = [{ node: parent }];
    cuts.slice(1).forEach((end, index) => {
      const active = inside.filter((mark) => mark[0] <= cuts[index] && mark[1] >= end);
      const firstChange = open.findIndex(({ mark }, depth) => depth > 0 && mark !== active[depth - 1]);
      if (firstChange > 0) open.length = firstChange;
      for (const mark of active.slice(open.length - 1)) open.push({ mark, node: open[open.length - 1].node.appendChild(wrapper(mark)) });
      const piece = text.slice(cuts[index], end).replaceAll("\ufffc", "🖼");
      const lines = name.startsWith("pre") ? [piece] : piece.split("\n");
      open[open.length - 1].node.append(...lines.flatMap((line, number) => (number ? [element("br"), `\n${line}`] : [line])));
    });
    return parent;
  }

  /**
   * @param {Leaf} leaf
   * @param {boolean} [isExcerpt] A heading in a diff is no part of the page's own structure.
   */
  function draw(leaf, isExcerpt = false) {
    /** @type {Span} */
    const whole = [0, leaf.text.length];
    const name = leaf.element.split(" ")[0];
    if (name === "th" || name === "td") {
      let start = 0;
      const cell = (/** @type {string} */ text) => fill(element(name), leaf, [start, (start += text.length + 1) - 1]);
      return element("tr", {}, leaf.text.split("\t").map(cell));
    }
    if (name === "pre") return element("pre", { tabindex: "0" }, [fill(element("code"), leaf, whole)]);
    if (name === "summary" || (isExcerpt && /^h\d$/.test(name))) return fill(element("p", { class: "heading" }), leaf, whole);
    return fill(document.createElement(name), leaf, whole);
  }

  /** @param {HTMLElement[]} rows */
  const table = (rows) => element("div", { class: "scroll", tabindex: "0" }, [element("table", {}, rows)]);

  /**
   * A run of blocks, in their lists, quotes and tables.
   * @param {Block[]} blocks
   */
  function drawAll(blocks) {
    const page = element("div", { class: "prose" });
    /** @type {HTMLElement[]} */
    let open = [];
    for (const block of blocks) {
      let parent = /** @type {HTMLElement} */ (page);
      open = [...block.nesting].map((sign, depth) => {
        const name = { ">": "blockquote", "#": "ol" }[sign] ?? "ul";
        const last = parent.lastElementChild;
        const goesOn = open[depth] && (sign === " " ? last?.matches("ul, ol") : last?.localName === name);
        const container = goesOn && last ? last : parent.appendChild(document.createElement(name));
        if (!goesOn && sign === "#" && block.start !== null) container.setAttribute("start", String(block.start));
        const item = sign === ">" ? container : (sign === " " && container.lastElementChild) || container.appendChild(element("li"));
        return (parent = /** @type {HTMLElement} */ (item));
      });
      const drawn = draw(block);
      const lastTable = block.element === "td" && parent.lastElementChild?.matches(".scroll") ? parent.lastElementChild.firstChild : null;
      (lastTable ?? parent).appendChild(drawn.localName === "tr" && !lastTable ? table([drawn]) : drawn);
    }
    return page;
  }

  return { draw, drawAll, table };
})();
