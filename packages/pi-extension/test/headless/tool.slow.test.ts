import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PI_GENERATIONS } from "../../../../test/support/pi-binary.ts";
import { isAlive, pidFrom } from "../../../../test/support/processes.ts";
import { git, writeFiles } from "../../../../test/support/temp.ts";
import { call, project, respond, toolEnds } from "./real-pi.ts";

// Starting Pi costs more than all that these do in it, so they share one.
test.each(PI_GENERATIONS)("the workflow tool in %s Pi", async (generation) => {
  const world = await project(generation);
  const replies = [{ value: "green" }, { cancelled: true }];
  const pi = await world.open({ onDialog: () => replies.shift() });
  await shipsAndSavesItsSteps(pi, world);
  await interruptsAndResumes(pi, world);
  await asksInADialog(pi, world);
  await takesLargeValuesAndReportsErrors(pi, world);
});

async function shipsAndSavesItsSteps(pi, { callTool, cwd, server, terminal }) {
  const noted = respond({ text: "Correct the word.", notes: [] });
  const result = await callTool(pi, { name: "ship", args: { item: "Correct the greeting", rounds: 2 } }, [
    ...[{ text: "a plan" }, { text: "it holds" }, noted],
    ...[call("write", { path: "README.md", content: "world\n" }), noted],
    ...[{ text: "no findings" }, respond("SHIP")],
    respond({ answers: Array(8).fill("PASS"), findings: [] }),
  ]);

  const { runId } = result.details;
  const steps = [expect.stringMatching(/^base: main at /), "plan", "round 1: implement", "round 1: review", "judge"];
  expect(result).toMatchObject({ isError: false, details: { status: "finished", steps } });
  expect(result.text).toContain("shipped Correct the greeting in 1 rounds, judge 1.00");
  expect(git(cwd, "show", `ship/${runId}:README.md`)).toBe("world");
  const updates = pi.events.filter(({ type }) => type === "tool_execution_update");
  expect(updates.map(({ partialResult }) => partialResult.content[0].text)).toEqual(steps);
  expect(updates[1].partialResult.details).toMatchObject({ status: "running", steps: steps.slice(0, 2) });
  expect(server.requests[0].system).toMatch(/- ship: .*\n {2}- item \(text, or the path of a \.md file; required\)/);
  expect((await terminal.run(["show", runId])).lines[0]).toContain("ship shipped");

  const saved = readFileSync((await pi.send("get_state")).sessionFile, "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  expect(saved.find(({ message }) => message?.role === "toolResult").message.details).toEqual(result.details);
}

async function interruptsAndResumes(pi, { callTool, cwd, server }) {
  const ended = toolEnds(pi).length;
  server.push(call("workflow", { name: "slow" }));
  await pi.type("go");
  const pids = [await pidFrom(join(cwd, "sleeper")), await pidFrom(join(cwd, "runner"))];
  await pi.send("abort");

  const { isError, result } = await pi.waitFor(() => toolEnds(pi)[ended]);
  expect(isError).toBe(true);
  expect(result.details).toMatchObject({ status: "interrupted", steps: ["first", "second"] });
  expect(pids.filter(isAlive)).toEqual([]);

  writeFiles(cwd, { go: "" });
  const resumed = await callTool(pi, { resume: result.details.runId });
  expect(resumed.text).toBe(`run ${result.details.runId} finished\nthrough`);
  expect(readFileSync(join(cwd, "ran"), "utf8")).toBe("once\n");
}

async function asksInADialog(pi, { callTool }) {
  expect((await callTool(pi, { name: "asks" })).details).toMatchObject({
    steps: ["asking"],
    ending: ["chose green"],
  });
  expect(pi.ui("select")[0]).toMatchObject({ title: "workflow asks\nWhich colour?", options: ["red", "green"] });

  const waiting = await callTool(pi, { name: "asks" });
  expect(waiting).toMatchObject({ isError: false, details: { status: "waiting" } });
  expect(waiting.text).toContain('"question":"Which colour?"');
  expect((await callTool(pi, { resume: waiting.details.runId, answer: "red" })).text).toContain("chose red");
}

async function takesLargeValuesAndReportsErrors(pi, { callTool, cwd, server, runs }) {
  await pi.send("set_auto_compaction", { enabled: false });

  const earlier = (await runs()).length;
  const failed = await callTool(pi, { name: "broken" });
  expect(failed).toMatchObject({ isError: true, details: { status: "failed", steps: ["fine", "doomed"] } });
  expect(failed.text).toMatch(new RegExp(`no luck.*"resume": "${failed.details.runId}"`, "s"));

  writeFiles(cwd, { ".workflows/workflows/later.js": 'export const meta = { description: "Added later." };' });
  for (const [input, message] of [
    [{ name: "nope" }, "workflows: unknown command nope"],
    [{ name: "count", args: { text: "a", size: 1 } }, "unknown option --size\nusage: workflows count"],
    [{ name: "init" }, "init is not a workflow"],
    [{ name: "count", resume: "x" }, "give either name"],
  ]) {
    expect(await callTool(pi, input)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
  }
  expect(server.requests.at(-1).system).toContain("- later: Added later.");
  expect(await runs()).toHaveLength(earlier + 1);

  const text = `--$(x) '"\u2028${"é".repeat(2 ** 19)}`;
  const large = await callTool(pi, { name: "count", args: JSON.stringify({ text, loud: true }) });
  expect(large.text).toContain(`result: {"bytes":${Buffer.byteLength(text)},"loud":true}`);
}

test("a codemode script gets the outcome as an object, also of a failed run", async () => {
  const { open, server } = await project("new");
  const pi = await open({ args: ["--tools", "+codemode"] });
  const code = `return [await tools.workflow({ name: "count", args: { text: "abc" } }), await tools.workflow({ name: "broken" })]`;
  server.push(call("codemode", { code }));
  await pi.turn("go");

  const { text } = server.requests.at(-1).lastToolResults[0];
  expect(JSON.parse(text.slice(text.indexOf("[")))).toMatchObject([
    {
      runId: expect.any(String),
      status: "finished",
      result: { bytes: 3, loud: false, report: ["3 bytes"] },
      report: ["3 bytes"],
    },
    { runId: expect.any(String), status: "failed", error: expect.stringContaining("no luck") },
  ]);
});
