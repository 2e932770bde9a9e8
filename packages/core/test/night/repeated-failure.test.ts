import { expect, test } from "vitest";
import { testScript, throws, usage } from "../../src/testing/index.ts";

test("a failure is marked once a resume has repeated it, whatever times its message names", async () => {
  let tries = 0;
  const commands = { lint: () => ({ code: 1, stderr: `1 problem in ${++tries}.5s` }) };
  const first = await testScript(
    { source: `await agent("write"); await sh("lint");` },
    { commands, replies: () => "ok" },
  );
  expect(first.repeated).toBeUndefined();
  expect((await first.resume()).repeated).toEqual({ call: { id: 3, kind: "sh", label: "lint" }, from: 2 });
  expect((await first.resume({ commands: { lint: { code: 1, stderr: "no such file" } } })).repeated).toBeUndefined();
});

test("a turn that the provider keeps refusing is the one to redo", async () => {
  const replies = ({ prompt }) => (prompt === "one" ? "ok" : throws("400 bad request"));
  const first = await testScript(
    { source: `await agent("one"); await agent("two", { label: "second" });` },
    { replies },
  );
  expect((await first.resume()).repeated).toEqual({ call: { id: 4, kind: "ask", label: "second" }, from: 4 });
});

test("the same message after progress is no repeat, and neither is the user's own limit", async () => {
  const failure = { code: 1, stderr: "busy" };
  const source = `await sh("deploy 1"); await sh("deploy 2");`;
  const flaky = await testScript({ source }, { commands: { deploy: [failure, "", failure] } });
  const further = await flaky.resume();
  expect([further.error, further.repeated]).toEqual(["deploy 2 failed: busy", undefined]);

  const costly = await testScript(
    { source: `for (;;) await agent("go");` },
    { budget: 1, replies: () => usage("ok", 1, 1) },
  );
  const again = await costly.resume();
  expect([again.code, again.repeated]).toEqual(["budget-exhausted", undefined]);
});
