import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { project } from "./support.ts";

const fan = `return (await parallel([...Array(12).keys()].map((n) => () => agent("item " + n)))).length;`;

async function fanOut(handler) {
  const server = await startModelServer(handler);
  onTestFinished(server.close);
  return { server, user: project({ server, scripts: { fan } }) };
}

test("a fan-out passes its budget only by the requests in flight, and the printed command goes on", async () => {
  const { server, user } = await fanOut();
  const stopped = await user.run(["fan", "--budget", "0.000001", "--concurrency", "3"]);
  expect([stopped.code, stopped.errorLines[0]]).toEqual([1, expect.stringContaining("is used up")]);
  const paid = server.requests.length;
  expect(paid).toBeLessThanOrEqual(3);

  await user.run(/^continue with: workflows (.*)/m.exec(stopped.stderr)[1].split(" "));
  expect(server.requests.length).toBeGreaterThan(paid);
  expect((await user.run(["resume", stopped.runId, "--budget", "50"])).lines[1]).toBe("12");
  expect(server.requests).toHaveLength(12);
});

test("a rate limit stops new requests, and wait gives the provider's message", async () => {
  let limited = true;
  const refusal = { status: 429, type: "rate_limit_error", message: "come back at noon" };
  const { server, user } = await fanOut(() => (limited ? refusal : { text: "ok" }));
  const { runId } = await user.run(["fan", "--concurrency", "2", "--detach", "--patience", "0"]);
  const { json } = await user.run(["wait", runId, "--json"]);
  expect(json).toMatchObject({ code: "provider-exhausted", error: expect.stringContaining("come back at noon") });
  expect(new Set(server.requests.map(({ lastUserText }) => lastUserText)).size).toBeLessThanOrEqual(2);
  limited = false;
  expect((await user.run(["resume", runId])).lines[1]).toBe("12");
});
