// Every tool of `livingwiki mcp`, through the protocol's official TypeScript client.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { newFolder, write } from "./support.mjs";

const doc = (label, text) => `# kb\n\n版本：${label} 2026-10-01\n\n## 1. 全景\n\n### (1) 引擎\n\n${text}\n`;
const briefing = (text) => `# 简报 2026-10-01\n\n底本：v1.1\n\n${text}\n\n### 增量 1：arXiv 2609.00007 Egret\n\n建议归入章节：§1.(1)\n`;

async function connect(t, ...flags) {
  const root = write(newFolder(), {
    "site.toml": 'title = "w"\nnotes = ["n"]\n[[doc]]\npath = "kb.md"\nsnapshots = "v"\nbriefings = ["inbox"]',
    "v/a.md": doc("v1.0", "旧文。"),
    "kb.md": doc("v1.1", "Heron（arXiv:2609.00001）做容量规划。<!-- 机密 -->"),
    "inbox/a.md": briefing(""),
    "n/long.md": "Heron 很快。\n\n".repeat(20) + Array.from({ length: 900 }, (_, day) => `第 ${day} 天 Heron 仍在。`).join("\n\n"),
    "n/draft.md": "---\ndraft: true\n---\n\n机密",
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.env.LIVINGWIKI, args: ["--root", root, "mcp", ...flags] }));
  t.after(() => client.close());
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return `${isError ? "ERROR " : ""}${content[0].text}`;
  };
  return { root, client, call };
}

test("every tool answers, and the next call sees an edit", async (t) => {
  const { root, call } = await connect(t, "--write");
  assert.match(await call("search", { query: "容量规划" }), /kb\.md:9/);
  assert.match(await call("show", { refs: ["2609.00001"] }), /做容量规划.*kb\.md:9/);
  assert.match(await call("pending"), /a#item-1.*inbox\/a\.md:7/);
  assert.match(await call("check", { text: briefing("arXiv:2609.00001（v1.0 已实质锚入）") }), /:5:1: .*entered in v1\.1, not v1\.0/);
  assert.match(await call("diff", { old: "v1.0", new: "v1.1" }), /做容量规划/);
  assert.match(await call("report"), /Egret/);
  for (let edit = 0; edit < 20; edit++) {
    write(root, { "kb.md": doc("v1.2", `第${edit}次改写。`) });
    assert.equal(await call("show", { refs: ["§1.(1)"], text: true }), `第${edit}次改写。`);
  }
  assert.match(await call("decide", { item: "a#item-1", state: "rejected", why: "无代码" }), /^rejected/);
  assert.match(await call("pending"), /无代码/);
});

test("answers are small unless more is asked for, and hold nothing private", async (t) => {
  const { root, call } = await connect(t);
  const bytes = async (args) => Buffer.byteLength(await call("show", { refs: ["Heron"], ...args }));
  assert.ok((await bytes({})) <= 8000);
  assert.ok((await bytes({ max_bytes: 30000 })) > 20000);
  assert.doesNotMatch(await call("search", { query: "机密" }), /机密|\.md/);
  assert.match(await call("diff", { old: "HEAD", new: "v1.1" }), /^ERROR/);
  write(root, { "site.toml": "title = " });
  assert.match(await call("show", { refs: ["Heron"] }), /^ERROR site\.toml/);
});

test("a bad call gets an error and the server goes on; without --write nothing is written", async (t) => {
  const { root, client, call } = await connect(t);
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    ["search", "show", "pending", "check", "diff", "report"],
  );
  await assert.rejects(call("decide", { item: "a#item-1", state: "done" }), /no tool `decide`/);
  assert.match(await call("search", {}), /^ERROR.*query/);
  assert.match(await call("show", { refs: 7 }), /^ERROR/);
  assert.match(await call("report", { since: "v9" }), /^ERROR.*v9/);
  assert.match(await call("search", { query: "Heron" }), /kb\.md/);
  assert.ok(!fs.existsSync(`${root}/decisions.toml`));
});
