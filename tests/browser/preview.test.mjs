// A preview of only the changed pages, beside the published wiki.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newFolder, open, run, texts, write } from "./support.mjs";

const doc = (label, text) => `# kb ${label}\n\n## 1. 全景\n\n### (3) KV Cache\n\n${text}\n\n### (4) 量化\n\n不变。\n`;

test("the since picker and the links that scripts make know the branch's changes", async (t) => {
  const root = write(newFolder(), { "site.toml": "title = 'w'\n[[doc]]\npath = 'kb.md'\n", "kb.md": doc("v1.1", "命中率是 78.6% 左右。") });
  for (const command of ["init", "add .", "-c user.name=Test -c user.email=test@example.org commit -m first"]) {
    execFileSync("git", command.split(" "), { cwd: root, stdio: "pipe" });
  }
  const out = newFolder();
  write(root, { "kb.md": doc("v1.2", "命中率是 79.6% 左右。见 2609.27746。") });
  run(root, "preview", "--base", "HEAD", "--changed-only", "--published-at", "https://wiki.invalid/", "--out", out);

  const page = await open(t, `${pathToFileURL(out)}/kb/sections/1-3.html`);
  await page.selectOption("select.since", "v1.1");
  await page.waitForSelector(".since-panel ins");
  assert.ok((await texts(page, ".since-panel ins")).includes("79.6%"));

  const addresses = await page.evaluate(() => ["papers/2609.27746.html#a", "kb/sections/1-4.html"].map(livingwiki.url));
  assert.deepEqual(addresses, [`${pathToFileURL(out)}/papers/2609.27746.html#a`, "https://wiki.invalid/kb/sections/1-4.html"]);
});
