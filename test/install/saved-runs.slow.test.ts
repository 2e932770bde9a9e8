// Each folder in test/fixtures/runs is a run that an earlier release left unfinished. scripts/save-run.ts makes them.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { FORMAT_VERSION } from "../../packages/store/src/index.ts";
import { cli } from "../support/cli.ts";
import { startModelServer } from "../support/model-server.ts";
import { shipHandler, shipTurn } from "../support/ship-script.ts";
import { git, tempDir } from "../support/temp.ts";
import { expectShipped, ROOT } from "./support.ts";

const RUNS = join(ROOT, "test/fixtures/runs");

function restore(saved, { cwd, runsDir }) {
  const read = (name) => readFileSync(join(saved, name), "utf8");
  const runId = read("run-id").trim();
  const worktree = join(runsDir, runId, "worktree");
  cpSync(join(saved, "run"), join(runsDir, runId), { recursive: true });
  git(cwd, "init", "--quiet");
  execFileSync("git", ["fast-import", "--quiet"], { cwd, input: read("project.fast-export") });
  git(cwd, "reset", "--hard");
  git(cwd, "worktree", "add", worktree, `ship/${runId}`);
  git(worktree, "apply", join(saved, "uncommitted.patch"));
  new Database(join(runsDir, runId, "durable.sqlite"))
    .exec(read("store.sql").replaceAll("/saved/runs", runsDir).replaceAll("/saved/project", cwd))
    .close();
  return runId;
}

test("the current store format has a saved run", () => {
  expect(readdirSync(RUNS), "run: pnpm save-run").toContain(`format-${FORMAT_VERSION}`);
});

test.each(readdirSync(RUNS))(
  "the saved run %s goes on in the middle of its turn, and repeats nothing",
  async (name) => {
    const server = await startModelServer(shipHandler());
    onTestFinished(() => server.close());
    const user = cli(tempDir(), { server });
    const runId = restore(join(RUNS, name), user);
    expect((await user.run(["list"])).stdout).toBe(`${runId} ship unfinished Add a greeting\n`);
    expect((await user.run(["show", runId])).stdout).toContain("planner");

    const resumed = await user.run(["resume", runId]);

    expect(resumed.code, resumed.stderr).toBe(0);
    expectShipped(user);
    const steps = server.requests.map(({ userTexts }) => shipTurn(userTexts).step);
    expect(steps).toEqual(["implement", "review", "verdict", "judge"]);
    expect(server.requests[0].lastToolResults).toMatchObject([{ name: "write", isError: false }]);
  },
);
