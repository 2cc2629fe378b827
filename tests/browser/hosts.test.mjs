// What hosts, printers and older browsers do to a site.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { build, open, project, siteOf } from "./support.mjs";

const sample = build(project);
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

/** A host with `404.html` and "pretty" addresses: it drops `.html` and capitals, in links too. */
async function prettyHost(t, prefix) {
  const files = new Map(
    fs
      .readdirSync(new URL(sample), { recursive: true })
      .filter((name) => /\.\w+$/.test(name))
      .map((name) => [name.toLowerCase(), name]),
  );
  const pretty = (path) =>
    path
      .replace(/index\.html$/, "")
      .replace(/\.html$/, "")
      .toLowerCase() || "./";
  const server = http.createServer((request, response) => {
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    if (pathname.endsWith(".html")) return response.writeHead(308, { location: pretty(pathname) + search }).end();
    const asked = pathname.startsWith(prefix) ? decodeURIComponent(pathname.slice(prefix.length)).toLowerCase() : "?";
    const name = [`${asked}.html`, `${asked}index.html`, asked].map((one) => files.get(one)).find(Boolean);
    const type = (name ?? "404.html").split(".").pop();
    const text = fs.readFileSync(new URL(name ?? "404.html", sample), "utf8");
    response.writeHead(name ? 200 : 404, { "content-type": TYPES[type], connection: "close" });
    response.end(type === "html" ? text.replace(/(href|action)="([^":#]*\.html)/g, (_, key, path) => `${key}="${pretty(path)}`) : text);
  });
  t.after(() => server.close());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

test("hover cards and search work where .html is stripped", async (t) => {
  const page = await open(t, `${await prettyHost(t, "/wiki/")}llm-infra/sections/1-3.html`);
  assert.match(page.url(), /1-3$/);
  for (const [link, says] of [
    [".prose a.paper", "2607.02574"],
    [".prose a.dispute", "D198"],
  ]) {
    await page.locator(link).first().hover();
    await page.waitForSelector(`.hover-card:has-text("${says}")`);
    await page.mouse.move(0, 0);
    await page.waitForSelector(".hover-card", { state: "hidden" });
  }
  await page.fill(".search-box input", "容量规划");
  await page.waitForSelector(".panel .hit");
  await page.click(".everything");
  await page.waitForURL(/\/search\?q=/);
  await page.locator("main .hit", { hasText: "增量 1" }).first().click();
  await page.waitForSelector("#item-1 mark");
});

for (const [prefix, javaScriptEnabled] of [
  ["/wiki/pr-7/", true],
  ["/", true],
  ["/", false],
]) {
  test(`the not-found page leads home from deep under ${prefix}, ${javaScriptEnabled ? "with" : "without"} scripts`, async (t) => {
    const site = await prettyHost(t, prefix);
    const page = await open(t, `${site}llm-infra/sections/gone/too`, { javaScriptEnabled });
    if (javaScriptEnabled) await page.waitForSelector(`a[href="${site}search.html"]`);
    await page.locator("a").first().click();
    await page.waitForURL(site);
    assert.ok(await page.isVisible(".masthead"));
  });
}

test("print has every column of a wide table, and no hover card", async (t) => {
  const table = `|${" 一个很长的表头 |".repeat(14)}\n|${"-|".repeat(14)}\n|${" NVIDIA-GB300-NVL72 |".repeat(14)}`;
  const site = siteOf({ "site.toml": 'title = "w"\nnotes = ["a.md"]', "a.md": `KVSET 2609.27746\n\n${table}` });
  // About the width of A4 within its margins.
  const page = await open(t, `${site}notes/a.html`, { viewport: { width: 700, height: 900 } });
  const rightEdge = () =>
    page
      .locator("td")
      .last()
      .evaluate((cell) => cell.getBoundingClientRect().right);
  await page.hover("a.paper");
  await page.waitForSelector(".hover-card");
  assert.ok((await rightEdge()) > 700);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([(await rightEdge()) <= 700, await page.isHidden(".hover-card")], [true, true]);
});

test("the colours hold in a browser without light-dark()", async (t) => {
  const site = sample;
  for (const name of fs.readdirSync(new URL("assets/", site)).filter((name) => name.endsWith(".css"))) {
    const sheet = new URL(`assets/${name}`, site);
    assert.doesNotMatch(fs.readFileSync(sheet, "utf8").replace(/\/\*[^]*?\*\//g, ""), /light-dark\(/, name);
  }
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(21, 24, 29)"];
  for (const [colorScheme, colours] of [
    ["light", [light, dark]],
    ["dark", [dark, light]],
  ]) {
    const page = await open(t, `${site}index.html`, { colorScheme });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const first = await background();
    await page.click(".scheme");
    assert.deepEqual([first, await background()], colours);
  }
});
