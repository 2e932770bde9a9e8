import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "./harness.ts";

test("a failed set-up is named and costs nothing, and a resume takes a corrected one", async () => {
  const cwd = tempRepo({ ".gitignore": "deps\n" });
  const script = { answers: ONE_ROUND, commands: { plan: "test -e deps" } };
  const run = await ship({ cwd, setup: "echo no such package >&2; exit 1", script });
  expect(run).toMatchObject({ status: "failed", error: "set-up failed: no such package", turns: [] });
  expect((await run.resume({ setup: "touch deps" })).result.status).toBe("shipped");
  expect(run.lines.slice(1, 4)).toEqual(["set-up", "set-up", "plan"]);
});

test("what the set-up changes ships only where an agent has edited it, and the check still has it", async () => {
  const cwd = tempRepo({ "a.lock": "old\n", "b.lock": "old\n", gone: "here\n" });
  const setup = "echo new | tee a.lock b.lock 'made file' > /dev/null; rm gone";
  const script = { answers: ONE_ROUND, commands: { implement: "echo mine >> b.lock; git add -A; git commit -qm all" } };
  const run = await ship({ cwd, setup, args: { check: "test -e 'made file'" }, script });
  expect(run.lines[2]).toMatch(/^the set-up changed files that Git does not ignore.*made file/);
  expect(run.result).toMatchObject({ status: "shipped", rounds: 1, checked: true });
  expect(git(cwd, "diff", "--name-only", "main", run.branch)).toBe("b.lock\ngreet.txt");
});
test.each([
  ["leaves it alone", "true"],
  ["adds it by force", "git add -f .env"],
  ["empties .gitignore", ": > .gitignore"],
  ["negates its rule", "echo '!.env' >> .gitignore"],
  ["commits it", "git add -f .env; git commit -m oops; git rm --cached .env; git commit -m undo"],
])("a copied file enters no commit of the branch when the implementer %s", async (name, command) => {
  const cwd = tempRepo({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" });
  writeFiles(cwd, { ".env": "SECRET=1" });
  const commands = { implement: `grep SECRET .env && { ${command}; }`, review: "git add -f .env" };
  const run = await ship({ cwd, args: { rounds: 1 }, script: { commands } });
  expect([run.result.status, run.subjects()]).toEqual(["stopped", ["round 1"]]);
  // The snapshots keep an agent's own commits, as its reflog does.
  const refs = name === "commits it" ? run.branch : "--all";
  expect(git(cwd, "log", "--full-history", refs, "--", ".env")).toBe("");
  if (name !== "negates its rule") expect(readFileSync(join(run.worktree, ".env"), "utf8")).toBe("SECRET=1");
});

test.each([".husky/_", ".git/hooks"])(
  "the hooks in %s run, although the worktree lacks that folder",
  async (folder) => {
    const cwd = tempRepo({ ".gitignore": ".husky\n" });
    writeFiles(cwd, { [`${folder}/commit-msg`]: '#!/bin/sh\necho "Seen: yes" >> "$1"\n' });
    git(cwd, "config", "core.hooksPath", folder);
    expect((await ship({ cwd, script: { answers: ONE_ROUND } })).message()).toContain("Seen: yes");
  },
);
test("the config is saved at the start, so an edit cannot open the gate", async () => {
  const gate = join(tempDir(), "gate");
  const config = { check: "false", setup: `test -e '${gate}'`, models: { implementer: "other/model" } };
  const cwd = tempRepo({ ".workflows/config.json": JSON.stringify(config) });
  const open = { ".workflows/config.json": '{ "check": "true" }' };
  const run = await ship({ cwd, args: { rounds: 1 }, script: { answers: ONE_ROUND, files: open } });
  expect(run.status).toBe("failed");

  writeFiles(cwd, open);
  writeFiles("/", { [gate]: "" });
  expect((await run.resume()).result.status).toBe("stopped");
  expect(run.turns.slice(-2).map(({ model }) => model)).toEqual(["anthropic/claude-opus-5-5", "other/model"]);
});

test("flags override the config", async () => {
  const config = { check: "false", setup: "false", models: { judge: "other/model" } };
  const cwd = tempRepo({ ".workflows/config.json": JSON.stringify(config) });
  const run = await ship({
    cwd,
    setup: "",
    model: "my/model",
    args: { check: "true" },
    script: { answers: ONE_ROUND },
  });
  expect(run.result).toMatchObject({ status: "shipped", checked: true });
  expect(run.turns.at(-1).model).toBe("my/model");
});
