// Opens a built site in Chromium, over a local server that records what is asked of it.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { onPath } from "./process.mjs";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {<Result>(path: string, use: (page: Page, served: string[]) => Promise<Result>) => Promise<Result>} Visit
 *   Opens a page in a new profile, so that nothing is cached. `served` grows by each path that the server sends.
 */

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

// Other hosts are refused by the resolver: intercepting requests instead would slow the ones that are timed.
const FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"];

/**
 * @param {string} folder
 * @param {string[]} served
 */
async function serve(folder, served) {
  const server = createServer(async (request, response) => {
    try {
      const path = join(decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname)).slice(1);
      const body = await readFile(join(folder, path));
      served.push(path);
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * @template Result
 * @param {string} folder
 * @param {(visit: Visit) => Promise<Result>} use
 * @param {() => void} [prelude] Runs in each page, before its own scripts.
 */
export async function browse(folder, use, prelude) {
  const served = [];
  const browser = await chromium.launch({ executablePath: onPath("chromium"), args: FLAGS });
  const server = await serve(folder, served);
  try {
    return await use(async (path, usePage) => {
      const page = await browser.newPage();
      if (prelude) await page.addInitScript(prelude);
      served.length = 0;
      await page.goto(new URL(path, `http://127.0.0.1:${server.address().port}/`).href);
      return usePage(page, served).finally(() => page.close());
    });
  } finally {
    await browser.close();
    server.close();
  }
}
