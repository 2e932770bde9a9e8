import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { BIN, cli } from "../../../../test/support/cli.ts";
import { loopbackServer } from "../../../../test/support/confinement.ts";
import { isAlive, until } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { setUp } from "../ship/harness.ts";

const script = (body) => `export const meta = { worktree: true };\n${body}`;

/** Listens on a fixed port, and does not let go of it before `ready()` holds. */
const serve = (
  ready = "true",
) => `const server = require("node:http").createServer((_, response) => response.end("served"));
server.listen(39417, "127.0.0.1", async () => {
  require("node:fs").writeFileSync(process.env.TMPDIR + "/listening", "");
  while (!(${ready})) await new Promise((resolve) => setTimeout(resolve, 50));
  console.log(await (await fetch("http://127.0.0.1:39417")).text());
  server.close();
});`;

/** A project whose one dependency is on a registry of the test's, which the user's `.npmrc` names. */
async function npmProject() {
  const source = tempDir({
    "package/package.json": JSON.stringify({ name: "shout", version: "1.0.0" }),
    "package/index.js": "module.exports = (text) => text.toUpperCase();",
  });
  const tarball = execFileSync("tar", ["-czf", "-", "package"], { cwd: source });
  const registry = await loopbackServer({ "/shout/-/shout-1.0.0.tgz": tarball });
  const manifest = { name: "app", dependencies: { shout: "1.0.0" } };
  const locked = {
    version: "1.0.0",
    resolved: `http://${registry.host}/shout/-/shout-1.0.0.tgz`,
    integrity: `sha512-${hash("sha512", tarball, "base64")}`,
  };
  const cwd = tempRepo({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ ...manifest, scripts: { test: "node --test" } }),
    "package-lock.json": JSON.stringify({
      name: "app",
      lockfileVersion: 3,
      packages: { "": manifest, "node_modules/shout": locked },
    }),
    "app.test.js": `require("node:assert").equal(require("shout")("a"), "A");\n${serve()}`,
  });
  const HOME = tempDir({
    ".npmrc": `registry=http://${registry.host}/\naudit=false\nfund=false\nupdate-notifier=false\n`,
  });
  const inherited = Object.keys(process.env).filter((name) => /^npm_/i.test(name));
  return { cwd, registry, env: { ...Object.fromEntries(inherited.map((name) => [name, undefined])), HOME } };
}

test("after init, a ship is confined through npm ci, its tests, hooks, a kill and a resume", async () => {
  const { cwd, registry, env } = await npmProject();
  const hook = '#!/bin/sh\necho "Hooked: $SANDBOX_RUNTIME" >> "$1"\n';
  // The first try puts its work in the stash, and is killed before it takes it back.
  const work = `if git stash pop; then git commit -qm Mine; else echo hello > greet.txt; git add .; git stash; touch "$TMPDIR/asleep"; sleep 3917; fi`;
  const user = await setUp({
    cwd,
    env,
    script: { answers: { verdict: "SHIP" }, files: {}, commands: { implement: work } },
  });
  writeFiles(cwd, { ".git/hooks/commit-msg": hook });
  await user.run(["init"]);
  expect(JSON.parse(readFileSync(join(cwd, ".workflows/config.json"), "utf8"))).toMatchObject({
    confine: true,
    install: "npm ci",
  });

  const first = user.start(["ship", "Greet"]);
  const runId = await until(() => user.runDirs()[0]);
  await until(() => existsSync(user.path(runId, "confinement/tmp/asleep")) || first.child.exitCode !== null);
  const started = descendants(first.child.pid);
  expect(started.length, first.stderr()).toBeGreaterThan(3);
  first.child.kill("SIGKILL");
  await until(() => !started.some(isAlive));

  const { code, stderr } = await user.run(["resume", runId]);
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain("refused");
  expect(user.log(`ship/${runId}`, "%B")).toEqual([expect.stringMatching(/Checked: npm test.*Hooked: 1/s)]);
  expect(git(cwd, "diff", "--name-only", "main", `ship/${runId}`)).toBe("greet.txt");
  expect(user.steps().filter((step) => step === "plan")).toHaveLength(1);
  expect(registry.requests).toContain("/shout/-/shout-1.0.0.tgz");
  expect(readdirSync(env.HOME)).toEqual([".npmrc"]);
});

function descendants(pid) {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" });
  const rows = stdout
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const found = new Set([pid]);
  for (const parent of found) for (const [child, its] of rows) if (its === parent) found.add(child);
  return [...found];
}

test("two runs serve on the same port at once", async () => {
  const gate = join(tempDir(), "open");
  const server = serve(`require("node:fs").existsSync(${JSON.stringify(gate)})`);
  const user = cli(tempRepo({ "serve.js": script(`return sh(["node", "-e", ${JSON.stringify(server)}]);`) }));
  const runs = [1, 2].map(() => user.start(["serve.js", "--confine"]));
  const listening = () =>
    user.runDirs().filter((id) => existsSync(join(user.runsDir, id, "confinement/tmp/listening")));
  await until(() => listening().length === 2 || runs.some(({ child }) => child.exitCode !== null));
  writeFiles(join(gate, ".."), { open: "" });
  for (const { lines, stderr } of await Promise.all(runs.map(({ done }) => done)))
    expect(lines.at(-1), stderr).toBe("served");
});

/** Root's own Node.js may be in root's home folder, with libraries beside it. */
function copyNode(folder) {
  const prefix = join(process.execPath, "../..");
  const libraries = execFileSync("ldd", [process.execPath], { encoding: "utf8" }).match(/(?<==> )\/\S+/g) ?? [];
  for (const path of [process.execPath, ...libraries.filter((library) => library.startsWith(`${prefix}/`))]) {
    const copy = join(folder, relative(prefix, path));
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(path, copy);
  }
  return join(folder, relative(prefix, process.execPath));
}

test.runIf(process.getuid?.() === 0)(
  "a user other than root commits confined, and cannot write their checkout",
  ({ skip }) => {
    const home = tempDir({ ".gitconfig": "[user]\nname = Other\nemail = other@example.invalid\n" });
    const node = copyNode(home);
    const lines = `await sh("echo new > new && git add new && git commit -qm Mine");
return [await ok(["touch", worktree.repository + "/stray"]), await sh("git log -1 --format=%an"), await sh("id -u")].join();`;
    const cwd = tempRepo({ "try.js": script(lines) });
    execFileSync("chown", ["-R", "65534:65534", home, cwd]);
    const as = (...args) =>
      spawnSync(node, args, {
        cwd,
        uid: 65534,
        gid: 65534,
        env: { HOME: home, PATH: "/usr/bin:/bin", OPENSSL_CONF: "/dev/null" },
        encoding: "utf8",
      });
    const readable = as("-p", "fs.existsSync(process.argv[1])", BIN);
    expect(readable.status, readable.stderr ?? readable.error).toBe(0);
    if (readable.stdout !== "true\n") skip("other users cannot read this checkout");
    const { stdout, stderr } = as(BIN, "try.js", "--confine");
    expect(stdout.trim().split("\n").at(-1), stderr).toBe("false,Other,65534");
    expect(existsSync(join(cwd, "stray"))).toBe(false);
  },
);
