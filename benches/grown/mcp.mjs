// How long a running `livingwiki mcp` takes to answer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { binary } from "../support/livingwiki.mjs";
import { median } from "../support/statistics.mjs";

const CALLS = 5;

/**
 * The median seconds of each call, after a first that reads what it needs.
 * @param {string} site
 * @param {{name: string, arguments: object}[]} calls
 */
export async function timeCalls(site, calls) {
  const server = spawn(binary(), ["--root", site, "mcp"], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (/** @type {object} */ message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const ask = async (/** @type {string} */ method, /** @type {object} */ params) => {
    const start = performance.now();
    send({ id: ++id, method, params });
    const answer = JSON.parse((await answers.next()).value);
    if (!answer.result || answer.result.isError) throw new Error(`mcp failed: ${JSON.stringify(answer)}`);
    return (performance.now() - start) / 1000;
  };

  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "0" } });
  send({ method: "notifications/initialized" });
  const medians = [];
  for (const call of calls) {
    const times = [];
    while (times.length <= CALLS) times.push(await ask("tools/call", call));
    medians.push(median(times.slice(1)));
  }
  server.stdin.end();
  await once(server, "close");
  return medians;
}
