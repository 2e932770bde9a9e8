import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loopbackServer } from "../../../../test/support/confinement.ts";
import { newestPython, useEnv } from "../../../../test/support/programs.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship, start } from "../ship/harness.ts";

const script = (lines) => `export const meta = { worktree: true };
const said = {};
for (const [name, line] of Object.entries(${JSON.stringify(lines)})) said[name] = await exec(line).then((r) => (r.stdout + r.stderr).trim());
return said;`;

test("a command's own processes use Unix sockets, and the machine's are hidden", async () => {
  const socket = join(tempDir(), "host.sock");
  const server = createServer((client) => client.end("reached")).listen(socket);
  onTestFinished(() => server.close());
  await once(server, "listening");
  const pool =
    'from multiprocessing import Pool, Manager\nif __name__ == "__main__":\n  with Pool(2) as pool, Manager() as manager: print(manager.list(pool.map(abs, [-1, -2])))\n';
  const host = `node -e 'net.connect(process.argv[1]).on("error", () => process.exit(1)).pipe(process.stdout)' '${socket}'`;
  const cwd = tempRepo({ "pool.py": pool, "try.js": script({ pool: `'${newestPython()}' pool.py`, host }) });

  const { result, lines } = await start("./try.js", { cwd, confine: true });
  expect([result.pool, result.host]).toEqual(["[1, 2]", expect.not.stringContaining("reached")]);
  expect(lines.join()).toContain(`socket ${socket}; to allow it, set confine.allowSockets to true`);
  expect((await start("./try.js", { cwd, confine: { allowSockets: true } })).result.host).toBe("reached");
});

test.each([true, false])(
  "no config that a confined command can read has a credential (worktree: %s)",
  async (worktree) => {
    const apart = tempDir({
      job: '[http "https://example.invalid/"]\n\textraheader = AUTHORIZATION: basic canary-2\n',
    });
    const global = join(
      tempDir({
        config:
          '[user]\nname = Test\nemail = t@example.invalid\n[url "https://x:canary-3@example.invalid/"]\ninsteadOf = gh:\n',
      }),
      "config",
    );
    useEnv({ GIT_CONFIG_GLOBAL: global });
    const cwd = tempRepo();
    const files = `cat '${cwd}/.git/config' '${apart}/job' '${global}'; grep -rs canary "$(git rev-parse --git-path hooks)/../config"`;
    const lines = {
      list: "git config --list",
      files,
      commit: "git commit -q --allow-empty -m Mine && git remote get-url origin",
    };
    writeFiles(cwd, { "try.js": script(lines).replace("true", worktree) });
    git(cwd, "config", "http.https://example.invalid/.extraheader", "AUTHORIZATION: basic canary-1");
    git(cwd, "config", `includeIf.gitdir:${cwd}/.git.path`, join(apart, "job"));
    git(cwd, "remote", "add", "origin", "https://ci:canary-4@example.invalid/app.git");

    const { result } = await start("./try.js", { cwd, confine: true });
    expect(JSON.stringify(result)).not.toMatch(/canary-\d/);
    expect(result.commit).toBe("https://example.invalid/app.git");
  },
);

test("a refusal that the base's check needs stops the run before a review, and the remedy works", async () => {
  const { host } = await loopbackServer();
  const cwd = tempRepo();
  const check = `curl -fsS --noproxy '' http://${host}/`;
  const run = await ship({ cwd, confine: true, args: { check }, script: { answers: ONE_ROUND } });
  expect([run.code, run.steps().includes("review")]).toEqual(["confinement-refused", false]);
  expect(run.error).toContain(`add "${host}" to confine.allowHosts in .workflows/config.json`);

  writeFiles(cwd, { ".workflows/config.json": JSON.stringify({ confine: { allowHosts: [host] } }) });
  expect((await run.resume({ confine: true })).result).toMatchObject({ checked: true, evidence: { base: "passed" } });
});

test("a resume goes on when the base's check fails for another reason", async () => {
  const { host } = await loopbackServer();
  const check = `curl -fs --noproxy '' http://${host}/; test -e greet.txt`;
  const run = await ship({ confine: true, args: { check }, script: { answers: ONE_ROUND } });
  expect(run.code).toBe("confinement-refused");
  expect((await run.resume()).result).toMatchObject({ checked: true, evidence: { base: "failed" } });
});
