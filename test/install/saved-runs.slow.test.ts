// Each folder in test/fixtures/runs is a run that an earlier release left unfinished. scripts/save-run.ts makes them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FORMAT_VERSION } from "../../packages/store/src/index.ts";
import { FORMATS, restoreRun } from "../fixtures/restore.ts";
import { cli } from "../support/cli.ts";
import { startModelServer } from "../support/model-server.ts";
import { shipHandler, shipTurn } from "../support/ship-script.ts";
import { tempDir } from "../support/temp.ts";
import { expectShipped } from "./support.ts";

test("the current store format has a saved run", () => {
  expect(readdirSync(FORMATS), "run: pnpm save-run").toContain(`format-${FORMAT_VERSION}`);
});

test.each(readdirSync(FORMATS))(
  "the saved run %s goes on in the middle of its turn, and repeats nothing",
  async (name) => {
    const server = await startModelServer(shipHandler());
    onTestFinished(() => server.close());
    const user = cli(tempDir(), { server });
    const { runId } = restoreRun(join(FORMATS, name), user);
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
