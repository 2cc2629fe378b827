// How long `livingwiki serve` takes from the saving of a file to its new page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary } from "../support/livingwiki.mjs";
import { median } from "../support/statistics.mjs";

const [SAVES, POLL_MS, SETTLE_MS, PATIENCE_MS] = [5, 20, 2000, 300_000];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * The HTML of a page. Of a long section it is that of the last page, where added text lands.
 * @param {string | URL} url
 * @param {AbortSignal} signal
 */
async function lastPageOf(url, signal) {
  const read = async (/** @type {string | URL} */ page) => {
    const response = await fetch(page, { signal }).catch(() => undefined);
    const html = await response?.text();
    return response?.ok ? html : undefined;
  };
  const first = await read(url);
  const last = first?.match(/<nav class="pager".*href="([^"]*)"/)?.[1];
  return last ? read(new URL(last, url)) : first;
}

/**
 * @param {string} site
 * @param {{source: string, url: string}} file It gains a paragraph with each save.
 * @returns {Promise<{seconds: number} | {reason: string}>} The median, or why the server never came up.
 */
export async function timeServe(site, { source, url }) {
  const port = await freePort();
  const args = ["--root", site, "serve", "--port", String(port)];
  const server = spawn(binary(), args, { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(server, "close");
  let errors = "";
  let isRunning = true;
  server.stderr.on("data", (text) => (errors += text));
  server.on("close", () => (isRunning = false));
  const lastWords = () => `serve exited: ${errors.match(/^error.*/m)?.[0] ?? errors.trim().split("\n").at(-1)}`;

  /** Whether the page came to hold `text` before the server exited. */
  const shows = async (/** @type {string} */ text) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (; isRunning; await sleep(POLL_MS)) {
      if (signal.aborted) throw new Error(`serve did not show "${text}" within ${PATIENCE_MS / 1000} s`);
      if ((await lastPageOf(`http://127.0.0.1:${port}/${url}`, signal))?.includes(text)) return true;
    }
    return false;
  };

  try {
    if (!(await shows("</main>"))) return { reason: lastWords() };
    const times = [];
    for (let save = 1; save <= SAVES; save++) {
      await sleep(SETTLE_MS);
      const text = `这是第${save}次保存时补上的一段`;
      const start = performance.now();
      appendFileSync(join(site, source), `\n${text}。\n`);
      if (!(await shows(text))) throw new Error(lastWords());
      times.push((performance.now() - start) / 1000);
    }
    return { seconds: median(times) };
  } finally {
    server.kill();
    await closed;
  }
}
