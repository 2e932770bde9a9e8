import { expect, test } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { tempRepo } from "../../../../test/support/temp.ts";
import { IDLE, once, printedCommand, setUp } from "./harness.ts";

const QUOTA = { status: 429, type: "rate_limit_error", message: "Your monthly quota is used up" };

// The catch shows that a stop cannot become a result.
const FAN_OUT = `const ask = (n) => agent("task " + n).catch(() => "caught");
return (await parallel(Array.from({ length: 12 }, (_, n) => () => ask(n)))).join("");`;

function fanOut(intercept) {
  return setUp({ cwd: tempRepo({ ".workflows/workflows/fan.js": FAN_OUT }), intercept });
}

test("a 529 that clears costs one more request, and nothing else", async () => {
  const overloaded = { status: 529, type: "overloaded_error", message: "Overloaded" };
  const user = await setUp({ script: IDLE, intercept: once("plan handoff", overloaded) });
  expect((await user.run(["ship", "Greet", "--json"])).json.status).toBe("finished");
  expect(user.steps()).toEqual(["plan", "plan challenge", "plan handoff", "plan handoff", "implement"]);
});

test("a quota at the judge is no failed judge: the run waits for a resume, and then gets its score", async () => {
  let exhausted = true;
  const user = await setUp({ intercept: ({ step }) => (step === "judge" && exhausted ? QUOTA : undefined) });
  const stopped = await user.run(["ship", "Greet"]);
  expect([stopped.code, stopped.stderr]).toEqual([1, expect.stringContaining(QUOTA.message)]);
  expect(user.server.requests.at(-1).userTexts).toHaveLength(1);
  exhausted = false;
  const before = user.steps().length;
  expect((await user.run(printedCommand(stopped))).lines[1]).toContain("judge 1.00");
  expect(user.steps().slice(before)).toEqual(["judge"]);
});

test("a quota stops every branch of a fan-out", async () => {
  let step = QUOTA;
  const user = await fanOut(() => step);
  const stopped = await user.run(["fan", "--concurrency", "3"]);
  expect([stopped.code, stopped.stderr]).toEqual([1, expect.stringContaining(QUOTA.message)]);
  expect(new Set(user.server.requests.map(({ lastUserText }) => lastUserText)).size).toBeLessThanOrEqual(3);
  step = { text: "x" };
  expect((await user.run(printedCommand(stopped))).lines[1]).toBe("x".repeat(12));
});

test("a fan-out passes its budget by no more than the requests in flight, and resumes as printed", async () => {
  const user = await fanOut(async () => {
    await until(() => user.server.requests.length >= 3);
    return { text: "x" };
  });
  // Any one reply costs more than this.
  let result = await user.run(["fan", "--concurrency", "3", "--budget", "0.0001"]);
  expect([result.code, result.stderr]).toEqual([1, expect.stringContaining("the budget of $0.0001 is used up")]);
  expect(user.server.requests).toHaveLength(3);

  expect((await user.run(["resume", result.runId])).code).toBe(1);
  expect(user.server.requests).toHaveLength(3);
  for (let tries = 0; result.code !== 0 && tries < 3; tries++) result = await user.run(printedCommand(result));
  expect([result.lines[1], user.server.requests.length]).toEqual(["x".repeat(12), 12]);
});

test("a campaign's budget covers its child runs", async () => {
  const cwd = tempRepo({ ".workflows/config.json": '{ "budget": 1 }' });
  const costly = { text: "The plan.", usage: { output_tokens: 1_000_000 } };
  const user = await setUp({ cwd, intercept: once("plan", costly) });
  const result = await user.run(["campaign", "Be good", "--json"]);
  expect(result.json).toMatchObject({ status: "failed", code: "budget-exhausted" });
  expect(user.steps()).toEqual(["split", "plan"]);
});
