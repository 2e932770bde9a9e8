import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir } from "../../../../test/support/temp.ts";

test("a killed pipeline of 50 items resumes without requesting a finished agent again", async () => {
  const files = Array.from({ length: 50 }, (_, index) => `file-${index}.c`);
  const delays = await fc.sample(fc.nat(60), { seed: 50, numRuns: 200 });
  let live = null;
  const server = await startModelServer(async ({ lastUserText: prompt }) => {
    const number = server.requests.length;
    if (number === 40 || number === 115) live.child.kill("SIGKILL");
    await delay(delays[number % delays.length]);
    if (prompt === "Find the worst defect in file-7.c.") return { status: 400, message: "refused" };
    if (prompt.startsWith("Verify")) return { tools: [{ name: "respond", input: { answer: { real: true } } }] };
    return { text: `on ${/file-\d+/.exec(prompt)[0]}` };
  });
  onTestFinished(() => server.close());
  const audit = readFileSync(new URL("../../../../examples/claude/audit.js", import.meta.url));
  const { start, run } = cli(tempDir({ ".claude/workflows/audit.js": audit }), { server });

  let command = ["audit", "--args", JSON.stringify({ files })];
  const kills = [];
  for (const _ of [1, 2]) {
    live = start(command);
    const { runId, signal } = await live.done;
    expect(signal).toBe("SIGKILL");
    const { calls } = (await run(["show", runId, "--json"])).json;
    const finished = calls.filter((call) => call.state === "succeeded").map((call) => call.args.prompt);
    kills.push({ finished, requests: server.requests.length });
    command = ["resume", runId];
  }
  const { json } = await run([...command, "--json"]);

  const proposals = files.filter((file) => file !== "file-7.c").map((file) => `on ${file.slice(0, -2)}`);
  expect(json.result).toEqual({ proposals, outputTokens: 49 * 3 * 100 });
  expect(kills[1].finished.length).toBeGreaterThan(90);
  for (const { finished, requests } of kills) {
    expect(server.requests.slice(requests).filter((request) => finished.includes(request.lastUserText))).toEqual([]);
    expect(server.requests.slice(requests).map(({ lastUserText }) => lastUserText)).toContain(
      "Find the worst defect in file-7.c.",
    );
  }
  expect(server.requests[0].model).toMatch(/^claude-sonnet/);
});
