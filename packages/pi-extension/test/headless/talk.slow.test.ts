import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { outcomeOf, project } from "./real-pi.ts";

const SCRIPTS = {
  // The command ends only once the answer has come, so the run is never `waiting`.
  ".workflows/workflows/both.js": `
    const asked = input("How many?", { schema: { type: "integer" } }).then((n) => sh("touch " + runDir + "/go").then(() => n));
    const [n] = await Promise.all([asked, sh("touch held; until test -e " + runDir + "/go; do sleep 0.05; done")]);
    return "got " + n;`.replaceAll('" + runDir + "', `'" + runDir + "'`),
  ".workflows/workflows/talks.js": `await sh("touch started; until test -e go; do sleep 0.05; done"); return await agent("Go");`,
  ".workflows/workflows/steer.js": `return "the project's own";`,
  ".workflows/workflows/stops.js": `export const meta = { exit: { stopped: 1 } };
    return { status: "stopped", memory: ["x".repeat(30000)], reason: "The check failed.", followUps: ["Mend b"], report: ["stopped"] };`,
};

test("Pi answers and steers runs that still work, and says why one ended", async () => {
  const { open, callTool, cwd, terminal, server } = await project("new", SCRIPTS);
  const replies = [{ value: "some" }, { value: "2" }];
  const pi = await open({ onDialog: () => replies.shift() });

  const detached = await terminal.run(["both", "--detach"]);
  await until(() => existsSync(join(cwd, "held")));
  expect((await callTool(pi, { resume: detached.runId, answer: "7" })).text).toContain("has the answer");
  expect((await terminal.run(["wait", detached.runId])).lines[1]).toBe("got 7");

  expect((await outcomeOf(pi, "/workflow run both")).details.ending).toEqual(["got 2"]);
  expect(pi.ui("input").map(({ title }) => title.includes("must be"))).toEqual([false, true]);

  const { runId } = await terminal.run(["talks", "--detach"]);
  await until(() => existsSync(join(cwd, "started")));
  expect(await callTool(pi, { steer: runId, text: "--tabs, please" })).toMatchObject({ isError: false });
  server.push({ text: "done" });
  writeFiles(cwd, { go: "" });
  await terminal.run(["wait", runId]);
  expect(server.requests.at(-1).userTexts.join()).toContain("--tabs, please");

  const stopped = await callTool(pi, { name: "stops", args: { protect: ["a", "b"], "min-score": 0.5 } });
  expect(stopped.text).toContain('"reason":"The check failed.","followUps":["Mend b"]');
  expect(stopped.details.ending).toEqual(["stopped", "follow-up: Mend b", "reason: The check failed."]);
});
