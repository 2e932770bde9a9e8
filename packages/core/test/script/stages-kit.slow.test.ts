import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git } from "../../../../test/support/temp.ts";
import { edits, testScript } from "../../src/testing/index.ts";

const item = "Add a greeting";

test("a workflow on the stages ships with nothing scripted", async () => {
  const run = await testScript("ship", { args: { item, check: "npm test" } });
  expect(run.result).toMatchObject({ status: "shipped", rounds: 1, score: 1, checked: true });
  expect(git(run.directory, "log", "--format=%s")).toBe(`${item}\nStart`);
});

test("a role's replies are for the turns that decide", async () => {
  const run = await testScript("ship", {
    args: { item, check: "make" },
    files: { "a.txt": "old\n" },
    replies: { implementer: ["1", "2", "3"].map((text) => edits({ "a.txt": text })), reviewer: ["FIX"] },
    commands: { make: ({ cwd }) => ({ code: readFileSync(join(cwd, "a.txt"), "utf8") === "2" ? 1 : 0 }) },
  });
  expect(run.result).toMatchObject({ status: "shipped", rounds: 3 });
  expect(git(run.directory, "show", "HEAD:a.txt")).toBe("3");
});

test("a stage of the script's own needs its reply, and the run resumes with it", async () => {
  const source = `import { commit, implement, plan, sendBack, stopped } from "workflows:stages";
    const work = await plan({ item: "Add a greeting" });
    await implement(work, 1);
    if ((await agent("Is it safe?", { label: "security" })) === "yes") return commit(work);
    sendBack(work, "security", "It is not safe.");
    return stopped(work);`;
  const run = await testScript({ source });
  expect(run.error).toBe("no scripted reply for security; add one to replies");
  const resumed = await run.resume({ replies: { security: ["no"] } });
  expect(resumed.result).toMatchObject({ status: "stopped", stoppedBy: "security" });
});

test.each([[{ judge: ["FAIL"] }, { score: 0 }]])("the replies %j give %j", async (replies, result) => {
  expect((await testScript("ship", { args: { item }, replies })).result).toMatchObject(result);
});

test("a campaign plans one item by default", async () => {
  const { result, error } = await testScript("campaign", { args: { goal: "Be polite" } });
  expect(error).toBeUndefined();
  expect(result).toMatchObject({ status: "done", items: [{ result: { status: "shipped" } }] });
});
