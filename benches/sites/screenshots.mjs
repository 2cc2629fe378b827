// Notes that show screenshots, which Chromium takes of a built site.
import { join } from "node:path";
import { browse } from "../support/browser.mjs";
import { filesUnder, write } from "../support/files.mjs";

export const SCREENSHOTS = 700;
const SCREENS = [
  [1024, 640],
  [1280, 720],
  [1440, 900],
  [1920, 1080],
];
const PER_PAGE = 10;

/**
 * @param {string} site
 * @param {string} output A built site with long notes.
 */
export async function writeScreenshots(site, output) {
  const pages = filesUnder(output).filter(({ path, bytes }) => /^notes\/.*\.html$/.test(path) && bytes > 40_000);
  write(join(site, "site.toml"), 'title = "screenshots"\nnotes = ["notes"]\n');
  await browse(output, async (visit) => {
    for (let note = 0; note < SCREENSHOTS / PER_PAGE; note++) {
      const names = Array.from({ length: PER_PAGE }, (_, index) => `${note}-${index}.png`);
      write(join(site, `notes/${note}.md`), names.map((name) => `![${name}](${name})\n`).join("\n"));
      await visit(pages[note].path, async (page) => {
        const [width, height] = SCREENS[note % SCREENS.length];
        await page.setViewportSize({ width, height });
        for (const name of names) {
          write(join(site, "notes", name), await page.screenshot());
          await page.evaluate(() => scrollBy(0, 300));
        }
      });
    }
  });
}
