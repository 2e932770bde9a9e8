// A team's own stages hold on every path.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/support/temp.ts";
import { readStanding } from "../../src/index.ts";
import { project } from "../merge/harness.ts";

const builtIn = (name) => readFileSync(join(import.meta.dirname, `../../workflows/${name}.ts`), "utf8");
const HAS_KEY = '(await ok(["git", "grep", "-q", "KEY", "--", "*.txt"]))';

/** Written for the released stages, which had no way to send a round back. */
const RELEASED = `import { blocked, check, commit, implement, judge, plan, review, stopped } from "workflows:stages";
export const meta = { args: { item: { type: "text", required: true }, check: { type: "string" } }, worktree: true, exit: { unsafe: 1, stopped: 1 } };
const work = await plan({ item: args.item });
for (let round = 1; round <= 2; round++) {
  if (!(await implement(work, round))) return blocked(work);
  if (!(await check(work)) || (await review(work)) !== "SHIP") continue;
  if ${HAS_KEY} return { ...(await stopped(work)), status: "unsafe", reason: "it has a key" };
  return commit(work, await judge(work));
}
return stopped(work);`;

const SENDS_BACK = builtIn("ship")
  .replace("review, stopped }", "review, sendBack, stopped }")
  .replace(
    "    const judgement",
    `    if (${HAS_KEY} && !sendBack(work, "security", "Remove the key.")) continue;\n$&`,
  );

const writing = (files) => ({ agents: { implement: { files }, resolve: { files } }, evidence: false });

test.each([
  ["secure.js", RELEASED],
  ["ship.js", RELEASED],
  ["secure.ts", SENDS_BACK],
])("a revision passes the stages of %s", async (file, source) => {
  const p = project({ "a.txt": "one\n", [`.workflows/workflows/${file}`]: source });
  const first = await p.run(file.slice(0, -3), { item: "Add b" }, writing({ "b.txt": "KEY\n" }));
  expect(first.exitCode).toBe(1);

  const again = await p.run("revise", { run: first.runId, request: "More" }, writing({ "b.txt": "KEY 2\n" }));
  expect(again.result.status).toBe("stopped");
  expect((await p.run("land", { runs: [first.runId] })).result.status).toBe("stopped");

  const mended = await p.run("revise", { run: first.runId, request: "No key" }, writing({ "b.txt": "safe\n" }));
  expect(mended.result.status).toBe("shipped");
  await p.run("land", { runs: [first.runId] });
  expect(p.read("b.txt")).toBe("safe\n");
});

test("a conflict's resolution passes them too, also once the workflow's file is gone", async () => {
  const p = project({ "a.txt": "one\n", ".workflows/workflows/secure.ts": SENDS_BACK });
  const { runId } = await p.run("secure", { item: "Change a" }, writing({ "a.txt": "two\n" }));
  p.git("rm", "--quiet", ".workflows/workflows/secure.ts");
  p.commit("Move on", { "a.txt": "three\n" });

  const refused = await p.run("land", { runs: [runId] }, writing({ "a.txt": "KEY\n" }));
  expect(refused.result.runs).toMatchObject([{ status: "stopped", stoppedBy: "security" }]);
  const agents = { resolve: { files: { "a.txt": "KEY\n" } }, implement: { files: { "a.txt": "both\n" } } };
  const landed = await p.run("land", { runs: [runId] }, { agents });
  expect(landed.prompt("implement")).toContain("Remove the key.");
  expect(p.read("a.txt")).toBe("both\n");
});

const withChangelog = (more = "") =>
  builtIn("ship")
    .replace("implement, judge", "implement, include, judge")
    .replace("    const shipped", `    await sh("echo entry >> CHANGELOG.md");\n${more}\n$&`);

test.each([
  ["and includes", "if (!(await include(work))) continue;"],
  ["alone", ""],
  ["and commits", 'work.head = (await git.commit("Log")).commit;'],
])("a file that the workflow writes %s is committed, unless it is protected or fails the check", async (_how, more) => {
  const p = project({ "a.txt": "one\n", ".workflows/workflows/logged.ts": withChangelog(more) });
  const run = (args, options) =>
    p.run("logged", { item: "Add b", ...args }, { ...writing({ "b.txt": "b" }), ...options });
  const { runId, result } = await run({ check: "true" });
  expect([result.checked, p.git("show", `logged/${runId}:CHANGELOG.md`)]).toEqual([true, "entry"]);
  expect((await run({}, { protect: ["CHANGELOG.md"] })).result).toMatchObject({ status: "stopped", stoppedBy: "gate" });
  expect((await run({ check: "test ! -f CHANGELOG.md" })).result).toMatchObject({
    status: "stopped",
    stoppedBy: "check",
  });

  await p.run("revise", { run: runId, request: "More" }, writing({ "b.txt": "bb" }));
  expect(p.git("show", `logged/${runId}:CHANGELOG.md`)).toBe("entry");
});

test.each(["backlog", "nightly"])(
  "%s gives its items to --workflow, whose stages guard the merge queue",
  async (name) => {
    const p = project({
      "a.txt": "one\n",
      ".workflows/workflows/secure.ts": SENDS_BACK,
      ".workflows/workflows/nightly.ts": builtIn("backlog"),
    });
    writeFiles(p.cwd, { "items/x.md": "Do x", "items/y.md": "Do y" });
    const agents = {
      implement: ({ prompt }) => ({
        files: { "a.txt": /newer commits|key/.test(prompt) ? "KEY" : /Do [xy]/.exec(prompt)[0] },
      }),
      resolve: { files: { "a.txt": "KEY\n" } },
    };
    const { result, runId } = await p.run(name, { folder: "items", workflow: "secure" }, { agents, evidence: false });
    expect(result.items.map(({ status }) => status).sort()).toEqual(["landed", "stopped"]);
    expect(p.git("show", `${name}/${runId}:a.txt`)).toMatch(/^Do /);
    expect((await readStanding(runId, p)).actions[0]).toMatchObject({ kind: "land" });
  },
);

test.each([{}, { parallel: 2 }])("a campaign with %j gives its items to --workflow", async (more) => {
  const p = project({ "a.txt": "one\n", ".workflows/workflows/secure.ts": SENDS_BACK });
  const agents = { handoff: ({ schema }) => schema.properties.items && { answer: { items: ["Add b"] } } };
  Object.assign(agents, { implement: { files: { "b.txt": "KEY" } } });
  const { result } = await p.run("campaign", { goal: "Grow", workflow: "secure", ...more }, { agents });
  expect(JSON.stringify(result.items)).toMatch(/"status":"stopped".*Remove the key/);
});

test("a workflow without an implementer gets one round of it in a revision, and its own stages follow", async () => {
  const source = `import { begin, commit, include, stopped } from "workflows:stages";
export const meta = { args: { item: { type: "text", required: true } }, worktree: true, exit: { stopped: 1 } };
const work = await begin({ item: args.item });
await sh("echo made > made.log");
if (!(await include(work)) || ${HAS_KEY}) return stopped(work);
return commit(work);`;
  const p = project({ "a.txt": "one\n", ".workflows/workflows/generate.js": source });
  const { runId } = await p.run("generate", { item: "Generate" });
  const revise = async (text) =>
    (await p.run("revise", { run: runId, request: "More" }, writing({ "b.txt": text }))).result;
  expect([(await revise("KEY")).status, (await revise("safe")).status]).toEqual(["stopped", "shipped"]);
  expect(p.git("ls-tree", "--name-only", `generate/${runId}`)).toContain("b.txt\nmade.log");
});
