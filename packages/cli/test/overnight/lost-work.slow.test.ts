import { execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../../../../test/support/temp.ts";
import { project, refs } from "./support.ts";

const WAIT = `echo $$ > "$GATE/pid"; until [ -e "$GATE/open" ] || [ ! -d "$GATE" ]; do sleep 0.05; done`;
const script = (...commands) =>
  `export const meta = { worktree: true }; let last;
  ${commands.map((command) => `last = await sh(${JSON.stringify(command)});`).join("\n")}
  return last;`;

/** Runs the commands in a worktree, and sends SIGKILL while one of them waits. */
async function killed(...commands) {
  const user = project({ scripts: { job: script(...commands) } });
  const running = user.start(["job"]);
  await user.atGate();
  running.child.kill("SIGKILL");
  const { runId } = await running.done;
  user.open();
  const dir = join(user.runsDir, runId);
  return { user, runId, dir, worktree: join(dir, "worktree"), kept: () => refs(user.cwd, "refs/workflows/kept") };
}

test("after a kill, edits made by hand are saved and named when a step discards them", async () => {
  const { user, runId, worktree, kept } = await killed(WAIT, "git reset -q --hard main; git clean -qfd");
  writeFiles(worktree, { "fix.txt": "fixed" });
  git(worktree, "add", "--all");
  git(worktree, "commit", "--message", "Fix");
  writeFiles(worktree, { "notes.txt": "mine" });
  const { code, stderr } = await user.run(["resume", runId]);
  const [ref] = kept();
  expect([code, stderr]).toEqual([0, expect.stringMatching(`warning: .*fix.txt, notes.txt.* ${ref}`)]);

  expect((await user.run(["prune", runId.slice(-8)])).stdout).toContain(`workflows prune ${runId.slice(-8)} --yes`);
  expect((await user.run(["prune", runId, "--yes"])).stdout).toContain("removed the worktree");
  const [, advice] = /see it with: (.*)/.exec(stderr);
  expect(execSync(advice, { encoding: "utf8" })).toMatch(/\+mine.*\+fixed/s);
  expect((await user.run(["delete", runId])).stdout).toContain(`kept ${ref}`);
});

test("what a killed command wrote raises no alarm while it stays", async () => {
  const { user, runId, kept } = await killed(
    `echo a > a.txt; ${WAIT}`,
    "echo b >> a.txt; git add -A; git commit -qm A",
  );
  expect([(await user.run(["resume", runId])).stderr, kept()]).toEqual([expect.not.stringContaining("warning"), []]);
});

test("a lost write-ahead log is noticed before anything runs, and the remedy applies each edit once", async () => {
  const { user, runId, dir, worktree, kept } = await killed("echo line >> a.txt", WAIT, "cat a.txt");
  rmSync(join(dir, "durable.sqlite-wal"));
  for (const _ of [1, 2]) {
    const refused = await user.run(["resume", runId]);
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining(`resume ${runId} --reload`)]);
    expect(readFileSync(join(worktree, "a.txt"), "utf8")).toBe("line\n");
  }
  const { json } = await user.run(["resume", runId, "--reload", "--json"]);
  expect([json.result, git(user.cwd, "show", `${kept()[0]}:a.txt`)]).toEqual(["line", "line"]);
});
