// Runs "Hosting privately" from the manual on loopback, on a branch that publish.sh wrote.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { after, test } from "node:test";
import { newFolder, onPath, open, project, run, texts, write } from "./support.mjs";

const READER = { username: "team", password: "correct horse 电池 $taple" };

const machine = newFolder();
const [remote, home, settings, certificate, key] = ["remote.git", "wiki", "caddy", "cert.pem", "key.pem"].map((name) =>
  path.join(machine, name),
);
const [httpPort, httpsPort] = await freePorts(2);
const address = `https://127.0.0.1:${httpsPort}/`;
const env = { PATH: process.env.PATH, HOME: machine, GIT_CONFIG_NOSYSTEM: "1", REMOTE: `file://${remote}`, WIKI_BRANCH: "site" };
const execute = (program, args, options) => execFileSync(program, args, { cwd: machine, env, encoding: "utf8", stdio: "pipe", ...options });

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The code block of a numbered step, with this test's paths. */
function manualStep(number) {
  const section = fs.readFileSync(path.join(project, "docs/publishing.md"), "utf8").split("### Hosting privately")[1];
  const [, block] = section.split(`\n**${number}. `)[1].match(/```\w+\n([^]*?)```/);
  return block.replaceAll("/srv/wiki", home).replaceAll("/etc/caddy", settings).replace("git@github.com:OWNER/REPOSITORY.git", env.REMOTE);
}

/** Starts Caddy with the manual's Caddyfile. Only the address, the ports and the certificate differ. */
async function startCaddy() {
  execute("openssl", [
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-subj",
    "/CN=wiki",
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-out",
    certificate,
    "-keyout",
    key,
  ]);
  const Caddyfile = manualStep(5)
    .replace(/^\{\n/, `{\n\tdefault_bind 127.0.0.1\n\thttp_port ${httpPort}\n\thttps_port ${httpsPort}\n`)
    .replace("wiki.example.org {\n", `127.0.0.1 {\n\ttls ${certificate} ${key}\n`);
  // Otherwise Caddy would listen on every interface, or ask the internet for a certificate.
  assert.match(Caddyfile, /default_bind[^]*\ttls /);
  write(settings, { Caddyfile });
  const caddy = spawn(onPath("caddy"), ["run", "--config", path.join(settings, "Caddyfile")], {
    cwd: machine,
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  after(() => caddy.kill());
  let log = "";
  await new Promise((resolve, reject) => {
    caddy.stderr.on("data", (chunk) => (log += chunk).includes("serving initial configuration") && resolve());
    caddy.on("exit", () => reject(new Error(log)));
  });
}

/** Sends the path as it is written, where a browser would tidy it. */
async function request(target, reader, { client = https, port = httpsPort, method = "GET" } = {}) {
  const auth = reader && `${reader.username}:${reader.password}`;
  const sent = client.request({
    host: "127.0.0.1",
    port,
    method,
    path: encodeURI(target),
    auth,
    ca: fs.readFileSync(certificate),
    agent: false,
  });
  const [response] = await once(sent.end(), "response");
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

const doc = (label, text) => `# kb ${label}\n\n## 1. 全景\n\n### (3) KV Cache\n\n${text}\n\n### (4) 量化\n\n权重压缩不变。\n`;
const root = write(newFolder(), {
  "site.toml": `base_url = '${address}'\ntitle = 'w'\n[[doc]]\npath = 'kb.md'\n`,
  "kb.md": doc("v1.1", "命中率是 78.6% 左右。"),
});
const publish = (...args) => execute("bash", [path.join(project, "src/cli/init/github/publish.sh"), ...args]);
const runCronJob = () => execute("sh", ["-c", manualStep(6).match(/^(?:\S+ ){5}wiki (.*)/)[1]]);
const signIn = (t, page) => open(t, address + page, { httpCredentials: READER, ignoreHTTPSErrors: true });

/** `alter` may change the built folder before it is pushed. */
function publishWiki(alter = () => undefined) {
  const out = newFolder();
  run(root, "build", "--out", out);
  alter(out);
  publish("site", out);
}

function publishPreview(number) {
  const out = newFolder();
  run(root, "preview", "--base", "HEAD", "--changed-only", "--out", out);
  publish("preview", number, out);
}

for (const command of ["init", "add .", "-c user.name=Test -c user.email=test@example.org commit -m first"])
  execute("git", command.split(" "), { cwd: root });
execute("git", ["init", "--bare", remote]);
publishWiki();
for (const folder of [home, settings]) fs.mkdirSync(folder);
execute("sh", ["-ec", manualStep(3)]);
execute("sh", ["-ec", manualStep(4)], { input: `${READER.password}\n` });
write(root, { "kb.md": doc("v1.2", "命中率是 79.6% 左右。") });
publishPreview("7");
runCronJob();
await startCaddy();

test("every file of the branch is served with the password, and none without it", async () => {
  const files = execute("git", ["--git-dir", remote, "ls-tree", "-rz", "--name-only", "site"]).split("\0").filter(Boolean);
  assert.ok(["index.html", "search/index.js", "pr-preview/7/preview.html"].every((file) => files.includes(file)));
  for (const file of files) {
    const published = execute("git", ["--git-dir", remote, "cat-file", "blob", `site:${file}`], { encoding: "buffer" });
    assert.deepEqual((await request(`/${file}`, READER)).body, published, file);
  }
  for (const file of [...files, "", "kb", "kb/", "missing.html", "/index.html", "kb/../index.html"]) {
    const { status, body } = await request(`/${file}`);
    assert.deepEqual([status, body.length], [401, 0], file);
  }
  for (const method of ["HEAD", "POST", "OPTIONS"]) assert.equal((await request("/index.html", undefined, { method })).status, 401);
  assert.match((await request("/index.html", READER)).headers["cache-control"], /private/);
});

test("a wrong password or name gets no file", async () => {
  for (const wrong of [{ password: "wrong" }, { password: "" }, { username: "stranger" }]) {
    for (const file of ["/index.html", "/search/index.js", "/pr-preview/7/preview.html"]) {
      const { status, body } = await request(file, { ...READER, ...wrong });
      assert.deepEqual([status, body.length], [401, 0], file);
    }
  }
});

test("plain HTTP neither serves a file nor asks for the password", async () => {
  const { status, headers, body } = await request("/index.html", undefined, { client: http, port: httpPort });
  assert.deepEqual([status, headers["www-authenticate"], body.length], [308, undefined, 0]);
  assert.match(headers.location, /^https:/);
});

test("git's own files are not served, even with the password", async () => {
  for (const file of ["/.git", "/.git/config", "/git/config", "/../git/config", "/../update"])
    assert.equal((await request(file, READER)).status, 404, file);
});

test("a reader who has signed in can search, and open a hit", async (t) => {
  const page = await signIn(t, "");
  await page.fill(".search-box input", "命中率");
  await page.locator(".panel .hit", { hasText: "78.6%" }).first().click();
  await page.waitForURL(/kb\/sections\/1-3\.html/);
  await page.waitForSelector("main mark");
});

test("a preview shows its change, and searches the published wiki", async (t) => {
  const page = await signIn(t, "pr-preview/7/preview.html");
  assert.ok((await texts(page, "ins")).includes("79.6%"));
  await page.fill(".search-box input", "权重压缩");
  await page.locator(".panel .hit").first().click();
  await page.waitForURL((url) => url.pathname === "/kb/sections/1-4.html");
  assert.match(await page.textContent("main"), /权重压缩/);
});

test("the cron job brings new text, and drops a closed preview", async () => {
  publishWiki();
  publish("remove", "7");
  runCronJob();
  assert.match(String((await request("/kb/sections/1-3.html", READER)).body), /79\.6%/);
  assert.equal((await request("/pr-preview/7/preview.html", READER)).status, 404);
});

test("the cron job follows a branch that was deleted and published again, and makes no symlink", async () => {
  execute("git", ["--git-dir", remote, "update-ref", "-d", "refs/heads/site"]);
  publishWiki((out) => fs.symlinkSync("../git/config", path.join(out, "link.txt")));
  runCronJob();
  assert.equal(String((await request("/link.txt", READER)).body), "../git/config");
});
