// The same Markdown as a Hugo site with bare templates: no highlighting, lists, feeds or search.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, write } from "../support/files.mjs";
import { onPath, timed } from "../support/process.mjs";

const CONFIG = `disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap", "robotsTXT", "404"]
markup.highlight.codeFences = false
markup.goldmark.renderer.unsafe = true
`;

/**
 * @param {string} site
 * @param {{path: string, text: string}[]} files
 * @returns {() => import("../support/process.mjs").Cost} Makes a cold build.
 */
export function hugoSite(site, files) {
  write(join(site, "hugo.toml"), CONFIG);
  write(join(site, "layouts/_default/single.html"), "<!doctype html><title>{{ .Title }}</title>{{ .Content }}");
  // Hugo would take the files beside an index.md for its attachments, and not render them.
  for (const { path, text } of files) write(join(site, "content", path.replace(/\bindex\.md$/, "index-page.md")), text);
  return () => {
    rmSync(join(site, "public"), { recursive: true, force: true });
    const cost = timed(onPath("hugo"), ["--source", site]);
    const pages = filesUnder(join(site, "public")).length;
    if (pages !== files.length) throw new Error(`Hugo wrote ${pages} pages for ${files.length} files`);
    return cost;
  };
}
