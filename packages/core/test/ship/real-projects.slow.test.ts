import { expect, test } from "vitest";
import { tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "./harness.ts";

test("a test script that is emptied in one package of a monorepo is put back", async () => {
  const manifest = (test) => JSON.stringify({ name: "web", scripts: { test } });
  const cwd = tempRepo({
    "package.json": JSON.stringify({ workspaces: ["web"], scripts: { test: "npm test --workspaces" } }),
    "web/package.json": manifest("test -s value"),
    "web/value": "old",
  });
  const files = { "web/value": "", "web/package.json": manifest("true") };
  const { result } = await ship({ cwd, args: { check: "npm test" }, script: { answers: ONE_ROUND, files } });
  expect([result.evidence.oldTests, result.warnings]).toEqual([
    "failed",
    [expect.stringMatching(/: web\/package.json$/)],
  ]);
});

test("a hook that quotes an item about signing off has not asked for a sign-off", async () => {
  const cwd = tempRepo();
  const hook = 'grep -q "^feat: " "$1" || { echo "input: $(cat "$1")"; echo "no type at signed offset 0"; exit 1; }';
  writeFiles(cwd, { ".git/hooks/commit-msg": `#!/bin/sh\n${hook}\n` });
  const item = "Let managers sign off expenses\n\nA sign-off is final.";
  const run = await ship({ cwd, args: { item }, script: { answers: ONE_ROUND } });
  expect([run.error, run.subjects()]).toEqual([undefined, ["feat: greet"]]);
});

test("a hook that refuses again on a resume is a repeated failure, and the run says what would help", async () => {
  const cwd = tempRepo();
  writeFiles(cwd, { ".git/hooks/pre-commit": "#!/bin/sh\necho typo; exit 1\n" });
  const run = await ship({ cwd, args: { rounds: 1 }, script: { answers: ONE_ROUND } });
  expect([run.repeated, run.lines.at(-1)]).toEqual([undefined, expect.stringMatching(/worktree .* higher --rounds$/)]);
  expect(await run.resume()).toMatchObject({ error: run.error, repeated: { call: { kind: "hold" } } });
});
