import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { readBrief, readInbox, resumeRun, startRun } from "../../src/index.ts";
import { scriptedModel } from "../../src/testing/index.ts";

const RULE = "Log through src/log.ts, never with console.log.";

/** `propose` gets the ids of the cases, by their text. */
function setUp(files) {
  const [cwd, runsDir, asked] = [tempRepo(files), tempDir(), []];
  const state = { propose: () => [], edits: 0 };
  const model = scriptedModel(({ profile, prompt, cwd: top }) => {
    if (profile === "implementer") {
      writeFiles(top, { [`file-${++state.edits}.txt`]: "work\n" });
      return { text: "Done.", notes: [] };
    }
    if (profile === "reviewer") return state.review?.shift() ?? { text: "Fine.", verdict: "SHIP" };
    asked.push(prompt);
    const cases = JSON.parse(/\n## cases\n(\[.*\n\])/s.exec(prompt)[1]);
    return { rules: state.propose((words) => cases.flatMap(({ id, text }) => (words.test(text) ? id : []))) };
  });
  const options = { cwd, runsDir, scriptedModel: model };
  const run = (name, args, more) => startRun(name, { ...options, args, ...more });
  const dropped = async (because, more) => {
    const { runId } = await run("bare", { item: "Add a thing" }, more);
    await run("drop", { runs: [runId], because }, more);
    return runId;
  };
  return { cwd, runsDir, options, asked, state, run, dropped };
}

test("what two changes were told becomes a change to read, revise and land, and is never proposed again", async () => {
  const { cwd, runsDir, asked, state, run, dropped } = setUp({
    "CLAUDE.md": "# Rules\r\n\r\n- Run `make test` first.",
  });
  symlinkSync("CLAUDE.md", join(cwd, "AGENTS.md"));
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--message", "Link");
  const first = await dropped("It uses console.log");
  await dropped("Elsewhere, console.log", { cwd: tempRepo() });
  expect((await run("learn")).result).toMatchObject({ status: "unchanged", reason: expect.stringContaining("fewer") });
  expect(asked).toEqual([]);

  const second = await run("bare", { item: "Add another" });
  const revision = await run("revise", { run: second.runId, request: "No console.log, please" });
  await run("revise", { run: second.runId, request: "Use tabs" });
  state.propose = (ids) => [
    { rule: RULE, cases: ids(/console/) },
    { rule: "Indent with tabs.", cases: [...ids(/tabs|please/), "made-up"] },
    { rule: "Run make test first!", cases: ids(/./) },
    { rule: `${RULE} Ever.`, cases: ids(/./) },
  ];
  const { runId, result } = await run("learn");
  expect(asked[0]).not.toContain("Elsewhere");
  expect(git(cwd, "show", `${result.head}:CLAUDE.md`)).toBe(
    `# Rules\r\n\r\n- Run \`make test\` first.\r\n\r\n## Learned from reviews\r\n\r\n- ${RULE}`,
  );
  const { standing } = await readBrief(runId, { runsDir });
  expect(standing).toMatchObject({ state: "read-first", reason: expect.stringContaining(RULE) });
  for (const behind of [first, revision.runId]) expect(standing.reason).toContain(behind);

  expect((await run("learn")).result.status).toBe("unchanged");
  const revised = (await run("revise", { run: runId, request: "Add a note" })).result;
  expect(git(cwd, "diff", "--name-only", result.head, revised.head)).toBe(`file-${state.edits}.txt`);
  expect((await readBrief(runId, { runsDir })).standing.reason).toContain(first);
  expect((await run("land", { runs: [runId] })).result.status).toBe("landed");
  expect(git(cwd, "show", "main:CLAUDE.md").split(RULE)).toHaveLength(2);
  expect(asked).toHaveLength(1);
  expect(git(cwd, "branch", "--list", "learn/*")).toBe("");
});

test("answers and findings count too, a dropped rule does not come back, and new rules join the old", async () => {
  const text = "## Learned from reviews\n\n- An old one.\n\n## Later\n";
  const script = 'return input("Which logger?");';
  const { cwd, runsDir, options, asked, state, run } = setUp({ "AGENTS.md": text, "ask.js": script });
  await resumeRun((await run("ask.js")).runId, { ...options, answer: "src/log.ts" });
  state.review = [{ text: "It calls console.log.", verdict: "FIX" }];
  await run("ship", { item: "Add a thing" }, { quick: true });
  state.propose = (ids) => [{ rule: RULE, cases: ids(/log/) }];
  const { runId, result } = await run("learn");
  expect(git(cwd, "show", `${result.head}:AGENTS.md`)).toBe(text.replace("one.\n", `one.\n- ${RULE}\n`).trim());
  await run("drop", { runs: [runId], because: "Not our way" });

  const folder = tempDir({ "a.md": "Add one", "b.md": "Add two" });
  const { items } = (await run("backlog", { folder, separate: true, workflow: "bare" })).result;
  for (const item of items) await run("drop", { runs: [item.runId], because: `A log in ${item.name}` });
  expect((await run("learn")).result.reason).toBe("no new rule follows from 2 corrections");
  expect(asked[1]).toMatch(/## proposed before.*Not our way/s);
  expect((await run("learn")).result.reason).toBe("nothing was corrected since the last learn");
  expect(asked).toHaveLength(2);
  expect((await readInbox({ runsDir })).entries.filter(({ workflow }) => workflow === "learn")).toEqual([]);
});
