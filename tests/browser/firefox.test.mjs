// The reader's way through the wiki in Firefox, which is driven over WebDriver BiDi.
import assert from "node:assert/strict";
import http from "node:http";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { build, oneFile, onPath, project, realRoot, serve } from "./support.mjs";

// Firefox sends all but loopback through this proxy, which refuses everything.
const proxy = http.createServer((_, response) => response.writeHead(403).end()).on("connect", (_, socket) => socket.destroy());
await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
const { port } = proxy.address();
const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: onPath("firefox-esr"),
  defaultViewport: { width: 1360, height: 900 },
  timeout: 120_000,
  extraPrefsFirefox: {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
  },
});
after(async () => {
  await firefox.close();
  proxy.close();
});

const briefings = build(realRoot("briefings"));

/** Opens a page for one test, which fails on a script error or a request to another host. */
async function open(t, url) {
  const page = await firefox.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(`asked for ${request.url()}`));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits for a visible element that holds `text`, through any navigation, and gives it. */
async function find(page, selector, text = "") {
  const search = (selector, text) =>
    [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(text) && one.checkVisibility());
  return page.waitForFunction(search, { polling: 100 }, selector, text);
}

const click = async (page, selector, text) => (await find(page, selector, text)).click();

/** Until then, a hover is lost and the layout may still move. */
const scripted = (page) => page.waitForSelector(".hover-card");

/** The same way as in walk.mjs: from a search to the item, its paper, §1.(3) and a dispute. */
async function walk(page) {
  await page.waitForSelector(".results.panel");
  await page.type(".search-box input", "容量规划");
  await find(page, ".hit mark", "容量规划");
  await click(page, ".hit", "增量 1");
  await find(page, "#item-1 mark");
  await scripted(page);
  await page.waitForFunction(() => Math.abs(document.querySelector("#item-1").getBoundingClientRect().top) < innerHeight);
  await page.hover("#item-1 a.paper");
  await find(page, ".hover-card", "KVSET");
  await page.click("#item-1 a.paper");
  await find(page, ".eyebrow", "arXiv:2609.27746");
  await scripted(page);
  await click(page, "main .filing a", "§1.(3)");
  await find(page, "h1", "§1.(3)");
  await scripted(page);
  await click(page, "main a.entry", "D198");
  await find(page, "h1", "D198");
  await find(page, "main .card", "PolyKV");
}

test("the walk, from disk", async (t) => walk(await open(t, `${briefings}index.html`)));

test("the walk, over HTTP", async (t) => walk(await open(t, `${await serve(briefings)}index.html`)));

test("the walk, in one file", async (t) => walk(await open(t, oneFile(realRoot("briefings")))));

test("versions compare, an index filters, and the colours switch", async (t) => {
  const sample = build(project);
  const page = await open(t, `${sample}llm-infra/compare.html#v3.46..v3.47`);
  await find(page, "ins", "2026-03-21");
  await page.goto(`${sample}papers/index.html?q=PolyKV`);
  await find(page, "[role=status]", "1 条");
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await page.click(".scheme");
  assert.equal(await background(), "rgb(21, 24, 29)");
});
