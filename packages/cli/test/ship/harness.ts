import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { shipHandler, shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempRepo } from "../../../../test/support/temp.ts";

const ONE_ROUND = { answers: { verdict: "SHIP" } };
/** Ends as blocked after four requests. */
export const IDLE = { files: {} };

/** A user in a repository, whose model is the scripted ship conversation unless `intercept` gives a step. */
export async function setUp({ cwd = tempRepo(), script = ONE_ROUND, intercept, env } = {}) {
  const handler = shipHandler(script);
  const server = await startModelServer(async (request) => {
    return (await intercept?.(shipTurn(request.userTexts), request)) ?? handler;
  });
  onTestFinished(() => server.close());
  const user = cli(cwd, { server, env });
  return {
    ...user,
    server,
    steps: () => server.requests.map(({ userTexts }) => shipTurn(userTexts).step),
    path: (runId, name) => join(user.runsDir, runId, name),
    /** One entry for each commit of the run. */
    log: (branch, format = "%s") =>
      git(cwd, "log", "-z", `--format=${format}`, `main..${branch}`).split("\0").slice(0, -1),
  };
}

/** Gives `step` for the first request of the turn `name`. */
export function once(name, step) {
  let used = false;
  return (turn) => {
    if (used || turn.step !== name) return undefined;
    used = true;
    return step;
  };
}

/** The arguments of the `workflows` command that a result tells the user to continue with. */
export function printedCommand({ stderr }) {
  expect(stderr).toContain("continue with: workflows ");
  return /continue with: workflows (.*)/.exec(stderr)[1].split(" ");
}
