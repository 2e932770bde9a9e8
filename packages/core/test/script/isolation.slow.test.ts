import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { deleteRun, resumeRun, showRun, startRun } from "../../src/index.ts";
import { scriptedModel, testScript, throws } from "../../src/testing/index.ts";

const ONE = `return agent("a", { isolation: "worktree" })`;
const branches = (cwd) => git(cwd, "branch", "--list", "agent/*").split("\n").filter(Boolean);

test.each(["", 'export const meta = { name: "a" };', "export const meta = { worktree: true };"])(
  "an untouched worktree is removed and a changed one kept, after %j",
  async (meta) => {
    const body = `return parallel(["read", "edit", "commit"].map((task) => () => agent(task, { isolation: "worktree" })))`;
    const cwd = tempRepo({ "a.js": meta + body });
    const model = scriptedModel(({ prompt, cwd }) => {
      if (prompt === "edit") writeFileSync(join(cwd, "new.txt"), "new");
      if (prompt === "commit") git(cwd, "commit", "--allow-empty", "-m", "Work");
      return cwd;
    });
    const events = [];
    const { result } = await startRun("a.js", { cwd, scriptedModel: model, onEvent: (event) => events.push(event) });
    expect(result.map((path) => existsSync(join(path, "a.js")))).toEqual([false, true, true]);
    expect(branches(cwd)).toHaveLength(2);
    expect(git(cwd, "status", "--porcelain")).toBe("");
    expect(events.filter((event) => event.text?.startsWith("kept the worktree"))).toHaveLength(2);
  },
);

test("a failed turn goes on in the same worktree", async () => {
  const cwd = tempRepo({ "a.js": ONE });
  const failing = scriptedModel(({ cwd }) => {
    writeFileSync(join(cwd, "half.txt"), "half done");
    return throws("down");
  });
  const { runId, status } = await startRun("a.js", { cwd, scriptedModel: failing });
  expect(status).toBe("failed");
  const reading = scriptedModel(({ cwd }) => readFileSync(join(cwd, "half.txt"), "utf8"));
  expect((await resumeRun(runId, { scriptedModel: reading })).result).toBe("half done");
});

test("a stop during the removal loses no answer", async () => {
  const cwd = tempRepo({ "a.js": ONE });
  writeFiles(cwd, { ".git/hooks/reference-transaction": "#!/bin/sh\n[ ! -e refuse ]\n" });
  const runsDir = tempDir();
  const model = scriptedModel({
    default: [
      ({ cwd: worktree }) => {
        writeFiles(cwd, { refuse: "" });
        return worktree;
      },
    ],
  });
  const { runId, status } = await startRun("a.js", { cwd, runsDir, scriptedModel: model });
  expect(status).toBe("failed");
  rmSync(join(cwd, "refuse"));
  const { result } = await resumeRun(runId, { runsDir, scriptedModel: model });
  expect(result).toMatch(/worktree$/);
  expect([existsSync(result), branches(cwd)]).toEqual([false, []]);
});

test("outside a repository it fails, and a Claude Code script gets no null", async () => {
  const cwd = tempDir({ "a.js": `export const meta = { name: "a" }; await parallel([() => { ${ONE} }])` });
  const outcome = await startRun("a.js", { cwd, scriptedModel: scriptedModel({}) });
  expect(outcome).toMatchObject({ status: "failed", code: "no-repository" });
});

test("the test kit needs no repository for it", async () => {
  expect((await testScript({ source: ONE }, { replies: ({ cwd }) => cwd })).result).toMatch(/worktree$/);
  expect((await testScript({ source: `await agent("a", { isolation: "vm" })` })).error).toMatch(/must be "worktree"/);
});

test("the set-up runs in the agent's worktree, and the run can be deleted afterwards", async () => {
  const config = JSON.stringify({ setup: "echo ready > installed" });
  const cwd = tempRepo({ "a.js": ONE, ".gitignore": "installed", ".workflows/config.json": config });
  const runsDir = tempDir();
  const model = scriptedModel(({ cwd }) => readFileSync(join(cwd, "installed"), "utf8"));
  const { runId, result } = await startRun("a.js", { cwd, runsDir, scriptedModel: model });
  expect(result).toBe("ready\n");
  expect(showRun(runId, { runsDir }).calls[1]).toMatchObject({ label: "default", result });
  await deleteRun(runId, { runsDir });
  expect(readdirSync(runsDir)).toEqual([".cache"]);
});
