// What a query should find: plain substring matching on the published pages. It shares no code with the theme.

/** @typedef {{url: string, blocks: string[], folded: string}} Note */

const CJK = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}`;
const ACCENTS = /(?<=\p{L})[\u0300-\u036f]+/gu;
const SPACE_BETWEEN_SCRIPTS = new RegExp(`(?<=[${CJK}]) (?![${CJK}])|(?<![${CJK}]) (?=[${CJK}])`, "gu");

/** @param {string} text */
export const fold = (text) =>
  text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim().replace(SPACE_BETWEEN_SCRIPTS, "");

/**
 * Runs in the browser. Gives the text of each heading, paragraph, list item, table cell and code block.
 * @param {string} url
 */
async function blocksOf(url) {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const parts = [...page.querySelectorAll("main > h1, main > .prose")];
  const blocks = "h1, h2, h3, h4, h5, h6, p, li, ul, ol, dt, dd, td, th, pre, blockquote, summary, div, hr";
  for (const block of page.querySelectorAll(`main :is(${blocks})`)) {
    block.prepend("\0");
    block.append("\0");
  }
  for (const lineBreak of page.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return parts
    .flatMap((part) => part.textContent.split("\0"))
    .filter((text) => text.trim())
    .join("\0");
}

/**
 * @param {import("../support/browser.mjs").Page} page At the site's root.
 * @param {string[]} urls
 * @returns {Promise<Note[]>}
 */
export async function readNotes(page, urls) {
  const notes = [];
  for (const url of urls) {
    const blocks = (await page.evaluate(blocksOf, url)).split("\0");
    notes.push({ url, blocks, folded: blocks.map(fold).join("\n") });
  }
  return notes;
}

/**
 * @param {Note[]} notes
 * @param {string} needle Folded.
 */
export const pagesHolding = (notes, needle) => new Set(notes.filter(({ folded }) => folded.includes(needle)).map(({ url }) => url));
