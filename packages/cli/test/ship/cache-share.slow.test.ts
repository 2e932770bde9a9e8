import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { shipHandler } from "../../../../test/support/ship-script.ts";
import { tempRepo, writeFiles } from "../../../../test/support/temp.ts";

test("--plan reads a file of any name and never stdin, and the run gives its cache share", async () => {
  const reply = shipHandler({ answers: { verdict: "SHIP" } });
  const usage = { input_tokens: 100, cache_creation_input_tokens: 150, cache_read_input_tokens: 750 };
  const server = await startModelServer((request) => ({ ...reply(request), usage }));
  onTestFinished(() => server.close());
  const user = cli(tempRepo(), { server });
  writeFiles(user.cwd, { "my plan.txt": "\uFEFFWrite it.\r\n" });

  const missing = await user.run(["ship", "Greet", "--plan", "plan.txt"], { openStdin: true });
  expect(missing.stderr).toMatch(/cannot read the plan file .*plan.txt: there is no such file/);
  expect(user.runDirs()).toEqual([]);

  const { json } = await user.run(["ship", "Greet", "--plan", "my plan.txt", "--json"], { openStdin: true });
  expect(server.requests[0].lastUserText).toContain("## plan\nWrite it.\n");
  expect(json).toMatchObject({ result: { status: "shipped" }, cacheShare: 0.75 });
  const [text, shown] = await Promise.all([user.run(["show", json.runId]), user.run(["show", json.runId, "--json"])]);
  expect([text.errorLines.at(-1), shown.json.cacheShare]).toEqual(["75% of input from the cache", 0.75]);
});
