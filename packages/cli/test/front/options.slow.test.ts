import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/support/temp.ts";
import { readSettings } from "../../../core/src/journal/saved-run.ts";
import { openStore } from "../../../store/src/index.ts";
import { project } from "../overnight/support.ts";

function savedSettings(user, runId) {
  const store = openStore(join(user.runsDir, runId, "durable.sqlite"), { readOnly: true });
  try {
    return readSettings(store);
  } finally {
    store.close();
  }
}

test("flags override the config on a start, and the start on a resume", async () => {
  const user = project();
  writeFiles(user.cwd, { ".workflows/config.json": '{ "protect": ["a"], "signoff": true, "deadline": "8h" }' });
  const flags = ["--protect", "b/**", '--protect=["c","d"]', "--no-evidence", "--min-score=0.5", "--patience=90s"];
  const { runId } = await user.run(["fails", ...flags]);
  const started = {
    protect: ["b/**", "c", "d"],
    signoff: true,
    deadlineMs: 288e5,
    evidence: false,
    minScore: 0.5,
    patienceMs: 9e4,
  };
  expect(savedSettings(user, runId)).toEqual(started);
  await user.run(["resume", runId, "--no-signoff", "--title", "fix: x", "--check", "make"]);
  expect(savedSettings(user, runId)).toEqual({ ...started, signoff: false, title: "fix: x", replacedCheck: "make" });
});

test("a script's own argument wins over a flag of ours, and a user's workflow over a new command", async () => {
  const own = `export const meta = { args: { protect: { type: "string" }, deadline: { type: "string" }, evidence: { type: "boolean" } } }; return args;`;
  const user = project({ scripts: { doctor: own, steer: "export const meta = 3;" } });
  const { json, runId } = await user.run(["doctor", "--protect", "x", "--deadline", "Friday", "--evidence", "--json"]);
  expect(json.result).toEqual({ protect: "x", deadline: "Friday", evidence: true });
  expect(savedSettings(user, runId)).toEqual({});
  expect((await user.run([])).lines).toContain("doctor");
  expect((await user.run(["steer", runId, "x"])).stderr).toContain("steer.js:1: meta must be an object");
  expect((await user.run(["builtin:steer", "--help"])).stdout).toContain("usage: workflows steer <run-id> <text>");
});

test("a positional item that is a file is read, a folder is refused, and the flag stays literal", async () => {
  const user = project({
    scripts: { echo: `export const meta = { args: { item: { type: "text", positional: true } } }; return args.item;` },
  });
  writeFiles(user.cwd, {
    "my plan.txt": "\uFEFF---\r\ntitle: Greet\r\n---\r\nSay hello",
    "backlog/a.md": "",
    logo: Buffer.from([0xff, 0xd8]),
  });
  const read = await user.run(["echo", "my plan.txt", "--json"]);
  expect(read.json).toMatchObject({ title: "Greet", result: "---\ntitle: Greet\n---\nSay hello" });
  expect((await user.run(["echo", "--item", "my plan.txt", "--json"])).json.result).toBe("my plan.txt");
  const [folder, binary] = [await user.run(["echo", "backlog"]), await user.run(["echo", "logo"])];
  expect([folder.code, folder.errorLines[0]]).toEqual([
    2,
    expect.stringMatching(/backlog is a folder; .*--item=backlog/),
  ]);
  expect([binary.code, binary.stderr]).toEqual([1, expect.stringContaining("is not UTF-8 text")]);
  expect(user.runDirs()).toHaveLength(2);
});

test("children that run together say whose lines they print, also in a detached run's log, and one alone does not", async () => {
  const scripts = {
    child: `export const meta = { args: { n: { type: "number" } } }; phase("work " + args.n); await sh("true"); return {};`,
    both: `await run("child", { n: 1 }); return (await parallel([2, 3].map((n) => () => run("child", { n })))).map(({ runId }) => runId);`,
  };
  const user = project({ scripts });
  const { runId } = await user.run(["both", "--detach"]);
  const [two, three] = (await user.run(["wait", runId, "--json"])).json.result.map((id) => id.slice(-8));
  const lines = readFileSync(join(user.runsDir, runId, "progress.log"), "utf8")
    .trim()
    .split("\n");
  expect(new Set(lines)).toEqual(new Set(["work 1", `[child ${two}] work 2`, `[child ${three}] work 3`]));
});
