// Builds sites with the binary under test, and opens them in Chromium with the network refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const project = fileURLToPath(new URL("../..", import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "livingwiki-"));
const servers = [];
process.env.LIVINGWIKI_CACHE = path.join(scratch, "cache");

export function onPath(program) {
  const found = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(fs.existsSync);
  assert.ok(found, `${program} is not on PATH`);
  return found;
}

const browser = await chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-background-networking", "--disable-quic"] });

after(async () => {
  await browser.close();
  for (const server of servers) server.close();
  fs.rmSync(scratch, { recursive: true });
});

export const fixture = (name) => JSON.parse(fs.readFileSync(path.join(project, "tests/fixtures", name), "utf8"));
export const newFolder = () => fs.mkdtempSync(path.join(scratch, "site-"));

export const run = (root, ...args) =>
  execFileSync(process.env.LIVINGWIKI, ["--root", root, ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });

/** Builds into a new folder, and gives that folder's address. */
export function build(root) {
  const out = newFolder();
  run(root, "build", "--out", out);
  return `${pathToFileURL(out)}/`;
}

/** Exports, then copies the file elsewhere, as a mail would. */
export function exported(root, name) {
  const [first, second] = [newFolder(), newFolder()].map((folder) => path.join(folder, name));
  run(root, "export", "--out", first);
  fs.renameSync(first, second);
  return second;
}

export const oneFile = (root) => pathToFileURL(exported(root, "我的 wiki.html")).href;

/** Each file appears whole, or a server that watches it might build from half of it. */
export function write(root, files) {
  const unfinished = path.join(scratch, "unfinished");
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(unfinished, content);
    fs.renameSync(unfinished, path.join(root, name));
  }
  return root;
}

export const siteOf = (files) => build(write(newFolder(), files));

export function realRoot(name) {
  const folder = path.join(scratch, "real");
  if (!fs.existsSync(folder))
    execFileSync("bash", [path.join(process.env.LIVINGWIKI_SHARED, "tools/lay-out-sites"), folder], { stdio: "pipe" });
  return path.join(folder, name);
}

/** Serves a built site under a sub-path. `delay` may hold back a request. */
export async function serve(site, delay = () => undefined) {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = http.createServer(async (request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/^\/wiki\/pr-7\//, "");
    await delay(name);
    fs.readFile(new URL(name, site), (error, bytes) => {
      response.writeHead(error ? 404 : 200, {
        "content-type": types[path.extname(name)] ?? "application/octet-stream",
        connection: "close",
      });
      response.end(bytes);
    });
  });
  servers.push(server);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `http://127.0.0.1:${server.address().port}/wiki/pr-7/`;
}

/** Opens a page for one test, which fails on a script error, a dialog or a request to another host. */
export async function open(test, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
  const faults = [];
  const isOutside = ({ protocol, hostname, origin }) =>
    protocol.startsWith("http") && (hostname !== "127.0.0.1" || origin !== new URL(url).origin);
  await context.route(isOutside, (route) => {
    if (route.request().resourceType() !== "image") faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  // A page stores its place 150 ms after a scroll. Playwright would take that write for the step that it asked for.
  for (const step of ["goBack", "goForward"]) {
    const take = page[step].bind(page);
    page[step] = (options) => page.waitForTimeout(400).then(() => take(options));
  }
  page.requests = [];
  page.on("request", (request) => page.requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until a page has run all its scripts. In one file, the address changes long before. */
export const arrivedAt = (page, path) =>
  page.waitForFunction((source) => {
    const shown = window.livingwikiHost ? document.documentElement.dataset.shown : document.readyState === "complete" && location.pathname;
    return Boolean(shown) && new RegExp(source).test(shown);
  }, path.source);

/** A button says that it has copied for two seconds only, which a busy machine can miss. */
export const stopTimers = (page) => page.evaluate(() => void (window.setTimeout = () => 0));

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return element.checkVisibility() && bottom > 0 && top < innerHeight;
  });

/** A seeded source of whole numbers below a limit. */
export function seeded(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}
