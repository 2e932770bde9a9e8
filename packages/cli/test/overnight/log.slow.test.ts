import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { until } from "../../../../test/support/processes.ts";
import { project } from "./support.ts";

test("log shows prompts, tool calls, replies and command output as plain text", async () => {
  const server = await startModelServer({ text: "Counted.\u001b[2J" });
  onTestFinished(server.close);
  server.push({ tools: [{ name: "bash", input: { command: "seq 101 130" } }] });
  const talks = `phase("talk"); await agent("Count\\nplease"); await exec("echo out; echo err >&2; exit 3");`;
  const user = project({ server, scripts: { talks } });
  const { runId } = await user.run(["talks"]);

  const { stdout } = await user.run(["log", runId], { env: { CI: "1" } });
  expect(stdout).toMatch(/#2 ask default \(talk, [\d:]+\)\n {2}prompt\n {4}Count\n {4}please\n {2}tool bash\n/);
  expect(stdout).toContain("    120\n    … 10 more lines, which --full shows\n  reply\n    Counted.\n");
  expect(stdout).toContain("  output\n    out\n  stderr\n    err\n  exit code 3\n");
  expect(stdout).not.toContain("\u001b");
  const one = await user.run(["log", runId, "--full", "--call", "2"]);
  expect(one.stdout).toContain("    130\n");
  expect(one.stdout).not.toContain("exit code");
  expect(await user.run(["log", runId, "--call", "9"])).toMatchObject({ code: 1, stdout: "" });
});

test("log --follow prints each entry once, as it comes, and ends with the run", async () => {
  const user = project();
  const { runId } = await user.run(["gated", "x", "--detach"]);
  const following = user.start(["log", runId, "--follow"]);
  await until(() => following.stdout().includes("sh gate"));
  expect(following.stdout()).not.toContain("second");
  user.open();
  const followed = await following.done;
  expect(followed.stdout).toContain("    second\n");
  expect(followed).toMatchObject({ code: 0, stdout: (await user.run(["log", runId])).stdout });
});

test("only --all shows the calls that a redo superseded", async () => {
  const user = project();
  user.open();
  const { runId } = await user.run(["gated", "x"]);
  await user.run(["resume", runId, "--from", "3"]);

  const seconds = async (...flags) =>
    (await user.run(["log", runId, "--json", ...flags])).lines
      .map((line) => JSON.parse(line))
      .filter(({ result }) => result === "second")
      .map(({ call, superseded }) => [call.id, superseded]);
  expect(await seconds()).toEqual([[4, false]]);
  expect(await seconds("--all")).toEqual([
    [3, true],
    [4, false],
  ]);
  expect((await user.run(["log", runId, "--all"])).stdout).toMatch(/#3 sh echo second \(.*superseded\)/);
});
