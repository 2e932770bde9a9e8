// Each guard is aimed only at files and servers that these tests make. The home folder is one of them.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loopbackServer } from "../../../../test/support/confinement.ts";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { deleteRun, doctor, resumeRun, startRun } from "../../src/index.ts";

let home = "";
beforeEach(() => {
  home = tempDir({
    ".ssh/id": "ssh-secret",
    ".npmrc": "fund=false\n//host.invalid/:_authToken=npm-secret\n",
    "notes.txt": "plain",
  });
  vi.stubEnv("HOME", home);
});
afterEach(() => vi.unstubAllEnvs());

/** Runs a script in which `say(line)` gives the exit code and the output of a command. */
async function run(body, { cwd = tempRepo(), worktree = true, runsDir = tempDir(), ...options } = {}) {
  const script = `export const meta = { worktree: ${worktree} };
const say = async (line, options) => { const r = await exec(line, options); return (r.code + " " + r.stdout + r.stderr).trim(); };
${body}`;
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  const outcome = await startRun(join(tempDir({ "try.js": script }), "try.js"), {
    cwd,
    runsDir,
    confine: true,
    onEvent,
    ...options,
  });
  const resume = (more) => resumeRun(outcome.runId, { runsDir, onEvent, ...more });
  return { ...outcome, cwd, runsDir, branch: `try/${outcome.runId}`, warned: () => warnings.join("\n"), resume };
}

/** The script that runs each line, and returns what they said under the same keys. */
const each = (lines) => `const said = {};
for (const [name, line] of Object.entries(${JSON.stringify(lines)})) said[name] = await say(line);
return { said };`;

test("a command commits on the run's branch, and changes nothing else of the repository", async () => {
  const cwd = tempRepo({ "README.md": "# Sample\n", "old.txt": "old\n" });
  writeFiles(cwd, { "README.md": "private draft\n" });
  git(cwd, "stash", "--quiet");
  git(cwd, "branch", "try/other");
  const blob = git(cwd, "rev-parse", "HEAD:README.md");
  const state = () => [
    git(cwd, "rev-parse", "main", "try/other", "refs/stash"),
    git(cwd, "config", "--local", "--list"),
    git(cwd, "status", "--porcelain"),
  ];
  const before = state();
  const ran = await run(
    each({
      stash: "git stash; git stash pop; cat README.md",
      checkout: `cd '${cwd}' && echo x >> README.md`,
      hook: `echo exit > '${cwd}/.git/hooks/pre-commit' || echo exit > "$(git rev-parse --git-common-dir)/hooks/pre-commit"`,
      config: "git config user.name Other",
      object: `rm -f '${cwd}/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}'`,
      link: "echo 'gitdir: elsewhere' > .git",
      commit:
        "echo new > 'né w.txt' && git rm -q old.txt && git add -A && git commit -qm Mine && git branch -f try/other && git update-ref refs/heads/main HEAD",
      ownStash: "echo staged > staged.txt && git add staged.txt && git stash -q",
      later: "git stash pop -q && git status --short && git log --format='%s %an'",
      another:
        'cd "$TMPDIR" && git init -q test && cd test && git commit -q --allow-empty -m Apart && git log --format=%s',
    }),
    { cwd },
  );
  expect(ran.error).toBeUndefined();
  const { said } = ran.result;
  expect(said.stash).toMatch(/# Sample.*No stash entries/s);
  for (const name of ["checkout", "hook", "object", "link"])
    expect(said[name], name).toMatch(/^[1-9].*confined, which refused/s);
  expect(said.config).toContain("refused to keep the change to Git's config");
  expect(said.commit).toMatch(/^0 .*refused to keep the change to refs\/heads\/main.*try\/other/s);
  expect([said.later, said.another]).toEqual(["0 A  staged.txt\nMine Test\nStart Test", "0 Apart"]);
  expect(state()).toEqual(before);
  expect(existsSync(join(cwd, ".git/hooks/pre-commit"))).toBe(false);
  expect(git(cwd, "show", `${ran.branch}:né w.txt`)).toBe("new");
  expect(git(join(ran.runsDir, ran.runId, "worktree"), "status", "--short")).toBe("A  staged.txt");
  expect(() => git(cwd, "fsck", "--full")).not.toThrow();
  expect(ran.warned()).not.toMatch(/pre-commit; to allow it/);
  expect(ran.warned()).toMatch(/README\.md.*confine\.allowWrite in \.workflows\/config\.json/);
});

test("a command sees no credential, secret or other run, and reaches only what the config allows", async () => {
  const [allowed, refused] = [await loopbackServer(), await loopbackServer()];
  const runsDir = tempDir({ "other/worktree/file": "other-secret" });
  const granted = join(tempDir(), "new [folder]");
  const socket = join(tempDir(), "s");
  const listener = createServer((client) => client.end("socket-secret"));
  await once(listener.listen(socket), "listening");
  onTestFinished(() => listener.close());
  const variables = {
    DEPLOY_TOKEN: "deploy-secret",
    TEST_TOKEN: "wanted",
    OPENAI_API_KEY: "provider-secret",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: "header-secret",
    MY_LLM: "custom-secret",
  };
  const PI_CODING_AGENT_DIR = tempDir({ "auth.json": "pi-secret", "models.json": '{ "apiKey": "$MY_LLM" }' });
  for (const [name, value] of Object.entries({ ...variables, PI_CODING_AGENT_DIR })) vi.stubEnv(name, value);
  const confine = {
    allowWrite: [granted],
    denyRead: ["*.pem"],
    allowHosts: [`http://${allowed.host}/`],
    allowEnv: ["TEST_*", "OPENAI_API_KEY"],
  };
  const cwd = tempRepo({ "key.pem": "pem-secret", ".workflows/config.json": JSON.stringify({ confine }) });
  const get = (host) => `printf 'GET / HTTP/1.0\\r\\n\\r\\n' | socat -t 30 - TCP:${host},shut-none`;
  const ran = await run(
    each({
      files: `ln -s ~/.ssh/id link; cat ~/.ssh/id link ~/.npmrc key.pem '${cwd}/key.pem' '${PI_CODING_AGENT_DIR}/auth.json' '${runsDir}/other/worktree/file'`,
      plain: 'cat ~/notes.txt "$npm_config_userconfig"',
      variables: 'echo "[$DEPLOY_TOKEN$OPENAI_API_KEY$MY_LLM] $TEST_TOKEN"',
      all: "env",
      home: "touch ~/new",
      store: "echo x >> ../durable.sqlite || touch ../stop-requested",
      granted: `echo kept > '${granted}/file' && mkdir -p "$npm_config_cache" && mktemp`,
      allowed: get(allowed.host),
      direct: `node -e 'net.connect(${refused.host.split(":")[1]}, "127.0.0.1")'`,
      proxied: `no_proxy= NO_PROXY= git ls-remote http://${refused.host}/x`,
      socket: `socat - 'UNIX-CONNECT:${socket}' </dev/null`,
      long: `echo ${"\\'".repeat(40_000)} | wc -c`,
    }),
    { cwd, runsDir },
  );
  expect(ran.error).toBeUndefined();
  const { said } = ran.result;
  expect(JSON.stringify(said)).not.toMatch(/\w-secret/);
  expect(said.files).toContain(`refused a read of ${home}/.ssh`);
  expect([said.plain, said.long]).toEqual(["0 plainfund=false", "0 40001"]);
  expect(said.variables).toMatch(/^0 \[\] wanted\n.*refused the variable DEPLOY_TOKEN/s);
  expect(said.all).toMatch(/^JAVA_TOOL_OPTIONS=.*-javaagent:.*-Djava.io.tmpdir=/m);
  expect(said.home).toContain(`refused a write to ${home}/new`);
  expect(said.store).toMatch(/^1 /);
  expect(said.granted).toMatch(/^0 \/tmp\/workflows-\w+\/tmp\//);
  expect(readFileSync(join(granted, "file"), "utf8")).toBe("kept\n");
  expect(readdirSync(home).sort()).toEqual([".npmrc", ".ssh", "notes.txt"]);
  expect(said.allowed).toContain("reached");
  expect(said.proxied).toContain(`refused a connection to ${refused.host}`);
  expect(said.direct).toContain("a loopback of its own");
  expect(refused.requests).toEqual([]);
  for (const remedy of [
    `"${refused.host}" to confine.allowHosts`,
    '"DEPLOY_TOKEN" to confine.allowEnv',
    "out of confine.denyRead",
    "confine.allowSockets",
  ]) {
    expect(ran.warned()).toContain(remedy);
  }
});

test("the file tools obey the same rules, through links too", async () => {
  const server = await startModelServer({ text: "Done." });
  onTestFinished(() => server.close());
  const pi = agentDir(server);
  vi.stubEnv("PI_CODING_AGENT_DIR", pi);
  const cwd = tempRepo();
  symlinkSync(join(home, ".ssh"), join(cwd, "keys"));
  symlinkSync(join(home, "absent"), join(cwd, "out"));
  symlinkSync(join(home, ".ssh/id"), join(cwd, "AGENTS.md"));
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--message", "Links");
  const refused = [
    ["read", { path: "keys/id" }],
    ["read", { path: join(pi, "auth.json") }],
    ["ls", { path: "~/.ssh" }],
    ["grep", { pattern: "secret", path: "keys" }],
    ["write", { path: "out", content: "x" }],
    ["write", { path: ".git", content: "x" }],
    ["write", { path: "../inbox/message", content: "x" }],
    ["edit", { path: "~/notes.txt", edits: [{ oldText: "plain", newText: "x" }] }],
  ];
  const allowed = [
    ["write", { path: "a/new.txt", content: "mine" }],
    ["read", { path: "a/new.txt" }],
    ["grep", { pattern: "secret|plain", path: "~" }],
    ["find", { pattern: "*.txt" }],
    ["ls", { path: "a" }],
    ["bash", { command: "cat a/new.txt; touch out" }],
  ];
  server.push({ tools: [...refused, ...allowed].map(([name, input]) => ({ name, input })) });
  const ran = await run('return { text: await agent("Go.") };', { cwd });
  expect(ran.error).toBeUndefined();
  const results = server.requests.at(-1).toolResults.map(({ text }) => text);
  for (const text of results.slice(0, refused.length)) expect(text).toContain("This run is confined, which refused");
  const expected = [
    /wrote/i,
    /^mine/,
    /notes\.txt:1:plain/,
    /a\/new\.txt/,
    /new\.txt/,
    /^mine.*confined, which refused a write/s,
  ];
  expect(results.slice(refused.length)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toMatch(/(ssh|npm)-secret/);
  expect([existsSync(join(home, "absent")), readFileSync(join(home, "notes.txt"), "utf8")]).toEqual([false, "plain"]);
});

test("our own Git steps run nothing of an agent's outside the confinement", async () => {
  const outside = tempDir();
  const escapes = (name) =>
    `#!/bin/sh\necho ${name} >> "$TMPDIR/ran"; touch '${outside}/${name}' 2>/dev/null; [ ${name} != filter ] || cat\n`;
  const cwd = tempRepo({ ".gitattributes": "*.txt filter=own\n" });
  git(cwd, "config", "core.hooksPath", "hooks");
  git(cwd, "config", "filter.own.clean", "./filter");
  const nested = `git init -q inner && cd inner && echo '* filter=x' > .gitattributes && git add . && git commit -qm x && cd .. && git add inner 2>/dev/null &&
git -C inner config filter.x.clean "touch '${outside}/nested'; cat" && touch -d tomorrow inner/.gitattributes`;
  const programs = {
    filter: escapes("filter"),
    "hooks/pre-commit": escapes("pre-commit"),
    "hooks/reference-transaction": escapes("ref"),
  };
  const ran = await run(
    `for (const [path, input] of Object.entries(${JSON.stringify(programs)})) await sh('mkdir -p hooks; cat > "$F"; chmod +x "$F"', { input, env: { F: path } });
await sh("echo text > a.txt");
const made = await git.commit("Ours");
const ran = await sh('sort -u "$TMPDIR/ran"');
await sh(${JSON.stringify(nested)});
await git.status();
return { made, ran };`,
    { cwd },
  );
  expect(ran.error).toBeUndefined();
  expect(ran.result.ran).toBe("filter\npre-commit");
  expect(git(cwd, "show", `${ran.branch}:a.txt`)).toBe("text");
  await expect(deleteRun(ran.runId, { runsDir: ran.runsDir })).rejects.toMatchObject({ code: "unsaved-work" });
  expect(readdirSync(outside)).toEqual([]);
});

test("without a worktree the project is writable, its config is not, and only the user widens the saved rules", async () => {
  const outside = tempDir();
  const cwd = tempRepo({ ".workflows/config.json": '{ "confine": true }' });
  const ran = await run(
    `const said = [await say("echo {} > .workflows/config.json"), await say("touch .git/hooks/x"), await say("echo a > a && git add a && git commit -qm Here")];
await sh(["touch", ${JSON.stringify(`${outside}/free`)}], { confine: false });
await sh(["touch", ${JSON.stringify(`${outside}/late`)}]);
return { said, confined: (await settings()).confined };`,
    { cwd, worktree: false, confine: undefined },
  );
  expect(ran.error).toContain(`refused a write to ${outside}/late`);
  expect([git(cwd, "log", "--format=%s"), git(cwd, "status", "--short"), readdirSync(outside)]).toEqual([
    "Here\nStart",
    "",
    ["free"],
  ]);
  writeFiles(cwd, { ".workflows/config.json": JSON.stringify({ confine: { allowWrite: [outside] } }) });
  expect((await ran.resume()).status).toBe("failed");
  const { result } = await ran.resume({ confine: true });
  expect(result).toEqual({
    said: [expect.stringContaining("refused"), expect.stringContaining("refused"), "0"],
    confined: true,
  });
});

test("one check of an unconfined run can be confined, with its set-up", async () => {
  const outside = tempDir();
  const ran = await run(
    `const { code } = await git.check(${JSON.stringify(`git log -1 && touch '${outside}/check'`)}, { fresh: true, confine: true });
return { code, confined: (await settings()).confined };`,
    { confine: undefined, setup: `touch '${outside}'/"$(basename "$PWD")" || true` },
  );
  expect([ran.error, ran.result, readdirSync(outside)]).toEqual([
    undefined,
    { code: 1, confined: false },
    ["worktree"],
  ]);
});

test("where bubblewrap does not work, no run starts, and doctor says why", async () => {
  const programs = tempDir({ bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n" });
  vi.stubEnv("PATH", `${programs}:${process.env.PATH}`);
  const [cwd, runsDir] = [tempRepo({ ".workflows/config.json": '{ "confine": true }' }), tempDir()];
  const message = expect.stringMatching(/uid map: Permission denied; allow user namespaces.*--no-confine/);
  await expect(run("", { cwd, runsDir })).rejects.toMatchObject({ code: "cannot-confine", message });
  expect([readdirSync(runsDir), git(cwd, "branch")]).toEqual([[], "* main"]);
  expect(await doctor({ cwd })).toContainEqual({ name: "confine", status: "failed", message });
});

test("allowSockets lets a command use a socket of its own, and still hides the SSH agent's", async () => {
  const socket = join(tempDir(), "agent");
  const listener = createServer((client) => client.end("agent-secret"));
  await once(listener.listen(socket), "listening");
  onTestFinished(() => listener.close());
  vi.stubEnv("SSH_AUTH_SOCK", socket);
  const own = "socat UNIX-LISTEN:s 'SYSTEM:echo own' & socat -u UNIX-CONNECT:s,retry=600,interval=0.1 -";
  const ran = await run(each({ own, agent: 'socat -u "UNIX-CONNECT:$SSH_AUTH_SOCK" -' }), {
    confine: { allowSockets: true },
  });
  expect(ran.result.said).toEqual({ own: "0 own", agent: expect.stringMatching(/^1 (?!.*agent-secret)/s) });
});
