// A site that is deployed anew under a reader, on a host that lets browsers keep every file for ten minutes.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { newFolder, run, write } from "./support.mjs";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
const CONFIG = 'title = "w"\nnotes = ["n"]\n[[doc]]\nname = "d"\nsnapshots = "v"';

/** Intercepting requests would turn the browser's cache off, so the resolver refuses other hosts instead. */
const FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-quic",
];
const executablePath = process.env.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find(fs.existsSync);

/** Builds and serves a site, and opens a tab. `deploy` adds files and builds again. */
async function hosted(t, files) {
  const [root, out] = [newFolder(), newFolder()];
  const deploy = (more) => run(write(root, more), "build", "--out", out);
  deploy({ "site.toml": CONFIG, "v/v1.0.md": "# d v1.0\n\n## 1. 缓存\n\n初稿", ...files });
  const served = [];
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    served.push(name);
    fs.readFile(path.join(out, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "", "cache-control": "max-age=600" }).end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  t.after(() => browser.close().then(() => server.close()));
  return {
    deploy,
    served,
    page: await browser.newPage(),
    site: `http://127.0.0.1:${server.address().port}/`,
    disk: `${pathToFileURL(out)}/`,
  };
}

const total = async (page, query) => (await page.evaluate((query) => livingwiki.search(query), query)).total;

/** Search waits only so long for a new index, and a loaded machine can stall for longer. */
function bePatient() {
  const wait = globalThis.setTimeout.bind(globalThis);
  globalThis.setTimeout = (run, delay, ...rest) => wait(run, 10 * delay, ...rest);
}

test("search answers from the new site in an open tab, after a reload, and from disk", async (t) => {
  const { deploy, served, page, site, disk } = await hosted(t, { "n/2026-01-01-a.md": "周一的简报" });
  await page.goto(`${site}index.html`);
  assert.deepEqual([await total(page, "简报"), await total(page, "量化")], [1, 0]);
  await page.workers()[0].evaluate(bePatient);
  deploy({ "n/2026-01-02-b.md": "周二的简报谈量化" });
  assert.deepEqual([await total(page, "量化"), await total(page, "简报")], [1, 2]);
  deploy({ "n/2026-01-03-c.md": "周三的简报" });
  await page.goto(`${site}search.html?q=简报`);
  await page.waitForSelector("main .status:text('3 处匹配')");
  assert.equal(served.filter((name) => name === "/assets/core.js").length, 1, "the cache is on");

  await page.goto(`${disk}index.html`);
  assert.equal(await total(page, "简报"), 3);
  await page.evaluate(bePatient);
  deploy({ "n/2026-01-04-d.md": "周四的简报" });
  assert.equal(await total(page, "简报"), 4);
});

test("hover cards and index rows are those of the new site", async (t) => {
  const { deploy, page, site } = await hosted(t, { "n/a.md": "见 arXiv:2609.27746" });
  const look = async (note) => {
    await page.goto(`${site}notes/n/${note}.html`);
    await page.hover("main .prose a.paper");
    const card = await page.textContent(".hover-card a");
    await page.goto(`${site}papers/index.html`);
    await page.fill(".table-filters input", "2609");
    await page.waitForFunction(() => /\d/.test(document.querySelector(".table-filters [role=status]").textContent));
    return [card.includes("KVSET"), await page.locator("main .index tbody tr").count()];
  };
  assert.deepEqual(await look("a"), [false, 1]);
  deploy({ "n/b.md": "见 arXiv:2609.27746 与 arXiv:2609.31009", "n/1-2609-27746.md": "# KVSET" });
  assert.deepEqual(await look("b"), [true, 2]);
});

test("history is drawn when a redeploy has replaced its packs", async (t) => {
  const versions = (word, count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, number) => [
        `v/v1.${number}.md`,
        `# d v1.${number}\n\n## 1. 缓存\n\n${number === 40 ? word : "正文"} ${number}`,
      ]),
    );
  const { deploy, page, site } = await hosted(t, versions("旧稿", 70));
  const drawn = (text) => page.waitForSelector(`.changes[aria-busy=false]:has-text("${text}")`);
  await page.goto(`${site}d/compare.html#v1.1..v1.2`);
  await drawn("正文");
  deploy(versions("新稿", 71));
  await page.evaluate(() => (location.hash = "v1.39..v1.40"));
  await drawn("新稿");
  await page.goto(`${site}index.html`);
  await page.goto(`${site}d/compare.html#v1.40..v1.70`);
  await drawn("70");
});
