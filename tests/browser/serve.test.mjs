import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { build, newFolder, open, run, write } from "./support.mjs";

const LONG = "段落。\n\n".repeat(200);
const project = () => write(newFolder(), { "site.toml": 'title = "w"\nnotes = ["n"]', "n/a.md": `# 甲\n\n${LONG}`, "secret.txt": "机密" });

const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], { cwd, stdio: "pipe" });

async function serve(t, root, port = "0") {
  const server = spawn(process.env.LIVINGWIKI, ["--root", root, "serve", "--port", port]);
  t.after(() => server.kill());
  let log = "";
  const url = await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => {
      const address = (log += text).match(/^Serving (\S+) /m)?.[1];
      if (address) resolve(address);
    });
    server.on("exit", () => reject(new Error(log)));
  });
  const stop = () => new Promise((resolve) => server.on("exit", resolve).kill());
  return { url, stop, builds: () => log.split("Rebuilt").length - 1 };
}

/** Sends a path as it is written, which `fetch` would tidy. */
const get = (url, path, headers = {}) =>
  new Promise((resolve) =>
    http.get(url, { path, headers }, async (reply) => resolve({ status: reply.statusCode, body: Buffer.concat(await reply.toArray()) })),
  );

/** A commit changes several files, so the first rebuild that follows it need not be the last. */
async function assertServesTheBuild(url, root) {
  const built = new URL(build(root));
  const names = fs
    .readdirSync(built, { recursive: true })
    .filter((name) => /^[^.].*\.\w+$/.test(name) && fs.statSync(new URL(name, built)).isFile());
  assert.ok(names.length > 150);
  const compareAll = async () => {
    for (const name of names) {
      const { body } = await get(url, `/${encodeURI(name)}`);
      assert.equal(
        String(body).replace(/<script src="\/__livingwiki[^>]*><\/script>/, ""),
        fs.readFileSync(new URL(name, built), "utf8"),
        name,
      );
    }
  };
  const deadline = Date.now() + 20_000;
  while (Date.now() < deadline)
    if (
      await compareAll().then(
        () => true,
        () => false,
      )
    )
      return;
  await compareAll();
}

test("it serves the bytes that build writes, but for the reload script, after each kind of change", { timeout: 120_000 }, async (t) => {
  const root = newFolder();
  run(root, "init");
  const git = gitIn(root);
  git("init");
  git("add", ".");
  git("commit", "-m", "Start");
  const { url, builds } = await serve(t, root);
  await assertServesTheBuild(url, root);
  const append = (name, text) => () => fs.appendFileSync(path.join(root, name), text);
  for (const change of [
    append("content/paper_cards/1565-2609-34645.md", "\n另见 D195 与 2609.27746。\n"),
    append("content/llm-infra.md", "\n## 新的一节\n"),
    () => git("commit", "-am", "Go on"),
    append("site.toml", '\n[vocabulary]\ndispute_prefix = "Q"\n'),
  ]) {
    const before = builds();
    change();
    while (builds() === before) await sleep(20, undefined, { signal: t.signal });
    await assertServesTheBuild(url, root);
  }
});

test("it serves nothing outside the site", async (t) => {
  const { url } = await serve(t, project());
  for (const path of ["/secret.txt", "/site.toml", "/n/a.md", "/../secret.txt", "/assets/%2e%2e/%2e%2e/secret.txt", "//etc/hostname"]) {
    assert.equal((await get(url, path)).status, 404, path);
  }
  assert.equal((await get(url, "/", { host: "example.org" })).status, 403);
});

test("a change reloads the page in place, and an error shows over the last good site", async (t) => {
  const root = project();
  const page = await open(t, `${(await serve(t, root)).url}notes/n/a.html#甲`);
  await page.evaluate(() => scrollTo(0, 2000));
  write(root, { "n/a.md": `# 甲\n\n${LONG}新的一段` });
  await page.waitForFunction(() => document.body?.textContent.includes("新的一段") && scrollY === 2000);

  write(root, { "site.toml": 'titel = "<b>"' });
  assert.match(await page.textContent("pre[role=alert]"), /site\.toml:1:1[^]*did you mean `title`/);
  assert.equal(await page.textContent("h1"), "甲");

  write(root, { "site.toml": 'title = "改名"\nnotes = ["n", "later"]', "later/b.md": "# 乙" });
  await page.waitForSelector('.brand:text("改名")');
  write(root, { "later/deep/c.md": "见 a.md" });
  await page.waitForSelector(".mention", { state: "attached" });
  assert.equal(await page.locator("pre[role=alert]").count(), 0);
});

test("it stays idle while no source changes", async (t) => {
  const root = project();
  const { url, builds } = await serve(t, root);
  run(root, "build");
  write(root, { "serve.log": "x", "serve.txt": "x", "n/.a.md.swp": "x" });
  fs.readFileSync(path.join(root, "n/a.md"));
  await get(url, "/notes/n/a.html");
  // Only silence can show that nothing happens.
  await sleep(1000);
  assert.equal(builds(), 0);
});

test("an open page catches up when the server starts again", async (t) => {
  const root = project();
  const { url, stop } = await serve(t, root);
  const page = await open(t, `${url}notes/n/a.html`);
  await stop();
  write(root, { "n/a.md": "# 重启之后" });
  await serve(t, root, new URL(url).port);
  await page.waitForSelector('h1:text("重启之后")');
});

test("a folder with a dot in its name is seen to come and go", async (t) => {
  const root = write(project(), { "away/2026.10/b.md": "# 十月" });
  const page = await open(t, `${(await serve(t, root)).url}notes/index.html`);
  fs.renameSync(path.join(root, "away/2026.10"), path.join(root, "n/2026.10"));
  await page.waitForSelector('td a:text("十月")');
  fs.renameSync(path.join(root, "n/2026.10"), path.join(root, "away/2026.10"));
  await page.waitForFunction(() => document.querySelector("tbody")?.textContent.includes("十月") === false);
});

test("a commit is seen from a root below the top of a repository or a worktree", async (t) => {
  const top = write(newFolder(), { "wiki/site.toml": 'title = "w"\n[[doc]]\nname = "kb"\npath = "kb.md"', "wiki/kb.md": "# 文档\n\n甲" });
  for (const command of [["init"], ["add", "."], ["commit", "-m", "Start"]]) gitIn(top)(...command);
  const worktree = path.join(newFolder(), "tree");
  gitIn(top)("worktree", "add", worktree);
  for (const checkout of [top, worktree]) {
    write(checkout, { "wiki/kb.md": "# 文档\n\n乙" });
    const page = await open(t, `${(await serve(t, path.join(checkout, "wiki"))).url}kb/history.html`);
    gitIn(checkout)("commit", "-am", "Go on");
    await page.waitForSelector(`td a:has-text("${String(gitIn(checkout)("rev-parse", "--short=7", "HEAD")).trim()}")`);
  }
});

test("a busy log in the root delays no rebuild", async (t) => {
  const root = project();
  const page = await open(t, `${(await serve(t, root)).url}notes/n/a.html`);
  const logger = spawn("sh", ["-c", "while :; do echo line >> app.log; sleep 0.002; done"], { cwd: root });
  t.after(() => logger.kill());
  write(root, { "n/a.md": "# 改过" });
  await page.waitForSelector('h1:text("改过")');
});

test("warnings show on the page until they are mended", async (t) => {
  const root = write(project(), { "n/a.md": "# 甲\n\n[乙](b.md)" });
  const page = await open(t, `${(await serve(t, root)).url}notes/n/a.html`);
  await page.getByText("1 warning").click();
  await page.waitForSelector('details pre:has-text("n/a.md:3")');
  write(root, { "n/b.md": "# 乙" });
  await page.waitForSelector('main a:text("乙")');
  assert.equal(await page.getByText("1 warning").count(), 0);
});
