import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSES } from "../../../../test/support/ship-script.ts";

import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { listRuns, readInbox, selectRuns } from "../../src/index.ts";
import { project } from "./harness.ts";

/** Commits what its arguments say, and ends with the result that it is given. */
const MAKE = `export const meta = { args: { files: { type: "string" }, result: { type: "string" } }, worktree: true, exit: { blocked: 1 } };
for (const file of args.files.split(" ").filter(Boolean)) {
  await sh("echo " + file + " >> " + file);
  await git.commit(file);
}
return JSON.parse(args.result);`;

test("the inbox has what needs the user, until it is merged in whichever way", async () => {
  const scripts = { ship: MAKE, ask: 'await input("Which colour?");', fail: 'throw new Error("no luck");', idle: "" };
  const files = Object.entries(scripts).map(([name, text]) => [`.workflows/workflows/${name}.js`, text]);
  const own = project({}, { cwd: tempRepo({ ...Object.fromEntries(files), shared: "1\n2\n3\n4\n5\n" }) });
  const { cwd, runsDir } = own;
  const make = async (files, result) => {
    const args = { files, result: JSON.stringify({ status: "shipped", ...result }) };
    return (await own.start("ship", { args })).runId;
  };
  const [merged, squashed, rebased] = [await make("a"), await make("shared b"), await make("c d")];
  const zero = await make("e", { score: 0, evidence: { base: "passed" } });
  const warned = await make("f", { warnings: ["flaky"] });
  const blocked = await make("", { status: "blocked", reason: "Which one?" });
  const [asks, failed] = [(await own.start("ask")).runId, (await own.start("fail")).runId];
  await own.start("idle");
  await own.start(join(cwd, ".workflows/workflows/fail.js"), { cwd: tempDir() });
  const linked = join(tempDir(), "linked");
  git(cwd, "worktree", "add", "--detach", linked);
  const inbox = async () => (await readInbox({ cwd: linked, runsDir })).entries;

  expect((await inbox()).map(({ runId, needs, reason, next }) => [runId, needs, reason, next[0]])).toEqual([
    [asks, "question", "Which colour?", "resume"],
    [blocked, "stopped", "Which one?", "revise"],
    [zero, "warnings", "the judge scored it 0", "revise"],
    [warned, "warnings", "flaky", "land"],
    [failed, "failed", expect.stringContaining("no luck"), "resume"],
    ...[rebased, squashed, merged].map((runId) => [runId, "ready", expect.any(String), "land"]),
  ]);
  expect((await readInbox({ runsDir })).entries).toHaveLength(9);

  writeFiles(cwd, { shared: "0\n1\n2\n3\n4\n5\n", e: "another change to the same file\n" });
  git(cwd, "add", "e");
  git(cwd, "commit", "--message", "Other", "e");
  git(cwd, "commit", "--all", "--message", "Move the lines");
  git(cwd, "merge", "--no-edit", `ship/${merged}`);
  git(cwd, "merge", "--squash", `ship/${squashed}`);
  git(cwd, "commit", "--message", "Squashed");
  git(cwd, "cherry-pick", `ship/${rebased}~2..ship/${rebased}`);
  git(cwd, "update-ref", `refs/remotes/origin/ship/${warned}`, `ship/${warned}`);
  await own.resume({ runId: asks }, { answer: "red" });
  expect((await inbox()).map(({ runId }) => runId)).toEqual([blocked, zero, warned, failed]);

  const { runs } = listRuns({ runsDir });
  const ids = async (filter) => (await selectRuns(runs, filter)).map(({ runId }) => runId);
  const facts = { score: 0, evidence: { base: "passed" }, branch: `ship/${zero}`, repository: cwd };
  expect(runs.find(({ runId }) => runId === zero)).toMatchObject(facts);
  expect(await ids({ cwd, state: "Failed, blocked" })).toEqual([failed, blocked]);
  expect(await ids({ state: ["shipped"], since: "1h30m", limit: "2" })).toEqual([warned, zero]);
  expect([await ids({ since: "2999-01-01" }), (await ids({ since: "2020-01-01 08:00" })).length]).toEqual([[], 10]);
  for (const filter of [
    { state: "faild" },
    { since: "01/02/2025" },
    { since: "2025-13-01" },
    { since: "2025-02-31" },
    { limit: 0 },
  ]) {
    await expect(ids(filter)).rejects.toMatchObject({ code: "usage" });
  }
});

test("a refused landing waits in the inbox until it is tried again or its run has landed", async () => {
  const own = project({}, { cwd: tempRepo({ ".workflows/workflows/ship.js": MAKE }) });
  const { runId } = await own.start("ship", { args: { files: "a", result: '{ "status": "shipped", "score": 0 }' } });
  const land = async (force) => (await own.start("land", { args: { runs: [runId], force } })).runId;
  const inbox = async () => (await readInbox(own)).entries.map(({ runId, needs }) => [runId, needs]);

  await land();
  const second = await land();
  expect(await inbox()).toEqual([
    [runId, "warnings"],
    [second, "stopped"],
  ]);
  await land(true);
  expect(await inbox()).toEqual([]);
});

test("a backlog that landed nothing leaves only its items in the inbox", async () => {
  const own = project({ a: "block a" });
  const { result } = await own.backlog({ quick: true });
  expect((await readInbox(own)).entries).toMatchObject([{ runId: result.items[0].runId, needs: "stopped" }]);
});

test("two items that add the same line between equal lines in two places both land", async () => {
  const job = (name, more = "") => `${name}:\n  a: 1\n  b: 2\n  c: 3\n${more}  d: 4\n  e: 5\n  f: 6\n`;
  const cwd = tempRepo({ "ci.yml": job("one") + job("two") });
  function first({ profile, prompts, cwd }) {
    if (profile !== "implementer") return undefined;
    const limit = (name) => job(name, prompts[0].includes(`limit ${name}`) ? "  timeout: 5\n" : "");
    writeFiles(cwd, { "ci.yml": limit("one") + limit("two") });
    return { text: "Done.", notes: [] };
  }
  const own = project({ a: "limit one", b: "limit two" }, { cwd, first });
  const { runId } = await own.backlog({ args: { parallel: 2 } });
  expect(git(cwd, "show", `backlog/${runId}:ci.yml`).match(/timeout: 5/g)).toHaveLength(2);
});

test("a change that history once made and took back is in the inbox", async () => {
  const cwd = tempRepo({ flag: "off\n" });
  for (const state of ["on", "off"]) {
    writeFiles(cwd, { flag: `${state}\n` });
    git(cwd, "commit", "-am", state);
  }
  function first({ profile, cwd }) {
    if (profile === "implementer") writeFiles(cwd, { flag: "on\n" });
    return profile === "implementer" ? { text: "Done.", notes: [] } : undefined;
  }
  const own = project({}, { cwd, first });
  const { runId } = await own.start("ship", { args: { item: "turn on" } });
  expect((await readInbox(own)).entries.map((entry) => entry.runId)).toEqual([runId]);
});

test("what the judge finds in a resolved conflict has to be read", async () => {
  const fault = { answers: PASSES.with(6, "FAIL"), findings: ["7 FAIL list.txt:2 It is out of order."] };
  let isResolved = false;
  function first({ label, profile }) {
    isResolved ||= label === "resolve";
    return isResolved && profile === "judge" ? fault : undefined;
  }
  const own = project({ a: "list a", b: "list b" }, { first });
  await own.backlog();
  const unread = { needs: "warnings", reason: expect.stringContaining("on its new base, list.txt:2 It is out") };
  expect((await readInbox(own)).entries).toMatchObject([unread, unread, { needs: "ready" }]);
});
