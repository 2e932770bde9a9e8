import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fakeGh } from "../../../../test/support/fake-gh.ts";
import { git, writeFiles } from "../../../../test/support/temp.ts";
import { addOrigin } from "../overnight/support.ts";
import { setUp } from "./harness.ts";

const FIRST_TIME = "Said the first time";

async function turnsOf(user, runId) {
  const { calls } = (await user.run(["show", runId, "--json"])).json;
  return calls.filter(({ kind }) => kind === "ask");
}

test("a shipped run is redone from its first review with an edited prompt, in the same pull request", async () => {
  const gh = fakeGh();
  let redoing = false;
  const user = await setUp({
    env: { PATH: gh.PATH },
    script: {
      answers: { review: () => (redoing ? "Fine." : FIRST_TIME), verdict: () => (redoing ? "SHIP" : undefined) },
      commands: { review: () => redoing && "cat greet.txt; git log --format=%s main..; git status --short" },
    },
  });
  const origin = addOrigin(user.cwd);
  const shipped = await user.run(["ship", "Greet", "--pr", "--setup", "true", "--check", "test -s greet.txt"]);
  expect(shipped.stdout, shipped.stderr).toContain("shipped Greet in 2 rounds");
  const { runId } = shipped;
  const branch = `ship/${runId}`;
  const replaced = git(user.cwd, "rev-parse", branch);
  const review = (await turnsOf(user, runId)).find(({ label }) => label === "reviewer");
  const before = user.server.requests.length;

  redoing = true;
  writeFiles(user.cwd, { ".workflows/prompts/review.md": "Look only at the spelling." });
  const redone = await user.run(["resume", runId, "--from", String(review.id), "--reload"]);
  expect(redone.stdout, redone.stderr).toContain("shipped Greet in 1 rounds");
  expect(user.steps().slice(before)).toEqual(["review", "review", "verdict", "judge"]);
  const requests = user.server.requests.slice(before);
  expect(requests[0].userTexts).toEqual([expect.stringContaining("Look only at the spelling.")]);
  expect(requests[1].lastToolResults[0].text.trim()).toBe("round 1\nround 1");
  expect(JSON.stringify(requests.map(({ body }) => body))).not.toMatch(
    /Said the first time|(Fix|Tried) round 2|Kept the f/,
  );

  expect(readFileSync(user.path(runId, "worktree/greet.txt"), "utf8")).toBe("round 1\n");
  expect(user.log(branch, "%B")).toEqual([expect.stringContaining("Checked: test -s greet.txt")]);
  expect(git(user.cwd, "for-each-ref", "--contains", replaced)).toContain(`refs/workflows/${runId}`);
  expect(git(origin, "rev-parse", branch)).toBe(git(user.cwd, "rev-parse", branch));
  expect(gh.pullRequests()).toMatchObject([{ title: "Greet", base: "main" }]);
  expect((await user.run(["log", runId])).stdout).not.toContain(FIRST_TIME);
  expect((await user.run(["log", runId, "--all"])).stdout).toContain(FIRST_TIME);
});

test("a turn that is redone in mid-conversation sees the turns before it, and nothing superseded", async () => {
  let challenge = FIRST_TIME;
  const user = await setUp({ script: { files: {}, answers: { "plan challenge": () => challenge } } });
  const { runId } = await user.run(["ship", "Greet"]);
  const original = user.server.requests[1].body.messages;
  const before = user.server.requests.length;

  challenge = "Said the second time";
  await user.run(["resume", runId, "--from", String((await turnsOf(user, runId))[1].id)]);
  expect(user.steps().slice(before)).toEqual(["plan challenge", "plan handoff", "implement"]);
  const [again, handoff] = user.server.requests.slice(before).map(({ body }) => body.messages);
  expect(again).toEqual(original);
  expect(JSON.stringify(handoff)).toContain(challenge);
  expect(JSON.stringify(handoff)).not.toContain(FIRST_TIME);
});
