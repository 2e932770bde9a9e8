import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { agentDir, MODELS, startModelServer } from "../../../../test/support/model-server.ts";
import { until } from "../../../../test/support/processes.ts";
import { shipHandler, shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";

test.each(["Chat Completions", "Responses", "Gemini"])("ship survives a kill in a tool on %s", async (api) => {
  const started = join(tempDir(), "started");
  const ship = shipHandler({ answers: { verdict: "SHIP" }, commands: { implement: `touch "${started}"; sleep 600` } });
  // Some servers give this reason for a reply with tool calls too.
  const server = await startModelServer((request) => ({
    ...ship(request),
    ...(api === "Chat Completions" && { stop: "stop" }),
  }));
  onTestFinished(() => server.close());
  const user = cli(tempRepo(), { env: { PI_CODING_AGENT_DIR: agentDir(server, {}, { allApis: true }) } });

  const first = user.start(["ship", "Add a greeting", "--model", MODELS[api]]);
  await until(() => existsSync(started));
  first.child.kill("SIGKILL");
  const { runId } = await first.done;
  const { json } = await user.run(["resume", runId, "--json"]);

  expect(json).toMatchObject({ status: "finished", result: { status: "shipped" } });
  expect(git(user.cwd, "show", `ship/${runId}:add-a-greeting.txt`)).toBe("round 1");
  const steps = server.requests.map(({ userTexts }) => shipTurn(userTexts).step);
  expect(steps.join()).toBe("plan,plan challenge,plan handoff,implement,implement,review,verdict,judge");
  expect(server.requests[4].lastToolResults.map(({ text }) => text.includes("interrupted"))).toEqual([false, true]);
});
