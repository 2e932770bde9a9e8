import { readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";

test("a run resumes without repeating a call after its runs directory has moved", async () => {
  const cwd = tempRepo({
    "job.js": `export const meta = { worktree: true, args: { home: { type: "string" } } };
      const count = (word) => sh('echo "$1" >> "$HOME_DIR/ran"', { env: { HOME_DIR: args.home, WORD: word } });
      await count(runDir + "/notes");
      await count(await sh("pwd"));
      await sh(["test", "-e", args.home + "/go"]);
      return sh("git commit -q --allow-empty -m Moved && pwd");`,
  });
  const home = tempDir();
  const [before, after] = [join(home, "before"), join(home, 'a "new" place')];
  const failed = await startRun("job.js", { cwd, runsDir: before, args: { home } });
  expect(failed.status).toBe("failed");
  expect(statSync(join(before, failed.runId)).mode & 0o777).toBe(0o700);

  renameSync(before, after);
  writeFiles(home, { go: "" });
  const resumed = await resumeRun(failed.runId, { runsDir: after });
  expect(resumed.result).toBe(join(after, failed.runId, "worktree"));
  expect(readFileSync(join(home, "ran"), "utf8")).toBe("\n\n");
  expect(git(cwd, "log", "-1", "--format=%s", `job/${failed.runId}`)).toBe("Moved");
});
