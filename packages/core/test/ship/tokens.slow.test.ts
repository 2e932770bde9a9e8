import { expect, test } from "vitest";
import { tempRepo } from "../../../../test/support/temp.ts";
import { ONE_ROUND, ship } from "./harness.ts";

const CHECK = "test -f README.md";
const quickReview = ({ round }) =>
  round === 1
    ? { verdict: "FIX", text: "Say it louder." }
    : { verdict: "SHIP", text: "Fine.", followUps: ["No licence."] };

test("each role gets the check and the patch, and the reviewer gets the memory once", async () => {
  const files = ({ round }) => ({ "a.md": `\`\`\`\nround ${round}\n\`\`\`\n` });
  const run = await ship({ args: { check: CHECK }, script: { files } });

  expect(run.prompt("plan")).toContain(`## check\nThis command must pass before a review:\n\n${CHECK}`);
  for (const prompt of [run.prompt("review"), run.prompt("review", 1), run.prompt("judge")]) {
    expect(prompt).toMatch(new RegExp(`passed on this exact tree.*\n\n${CHECK}`));
    expect(prompt).toMatch(/\n````diff\ndiff --git a\/a.md b\/a.md\n.*\n\+```\n````(\n|$)/s);
    expect(prompt).not.toContain(run.dir);
  }
  expect(run.prompt("review", 1)).toMatch(/fixes since the last review:.*\n-round 1\n\+round 2\n/s);
  expect(run.prompt("review")).toMatch(/^## memory\n#1 .*\n#2 /);
  expect(run.prompt("verdict") + run.prompt("fix handoff")).not.toContain("## memory");
});

test("a long patch is a list of files, with the lockfiles and generated ones marked and last", async () => {
  const attributes =
    '\uFEFF"api client/**" linguist-generated=true\r\n*.x linguist-generated\nown.x -linguist-generated\n../up linguist-generated\n';
  const cwd = tempRepo({ ".gitattributes": attributes, "old.txt": "old\n", "z.js": "1\n" });
  const files = {
    ".gitattributes": "z.js linguist-generated\n",
    "a.x": "a",
    "own.x": "own",
    "api client/ü.ts": "ab",
    "app.min.js": "abc",
    "web/pnpm-lock.yaml": "line\n".repeat(5000),
    "z.js": "22\n",
  };
  const run = await ship({ cwd, script: { files, answers: ONE_ROUND, commands: { implement: "rm old.txt" } } });

  for (const prompt of [run.prompt("review"), run.prompt("judge")]) {
    expect(prompt.match(/^- .* bytes.*/gm).slice(1)).toEqual([
      "- old.txt: deleted, 4 bytes",
      "- own.x: added, 3 bytes",
      "- z.js: modified, 2 to 3 bytes",
      "- a.x: added, 1 bytes (generated)",
      "- api client/ü.ts: added, 2 bytes (generated)",
      "- app.min.js: added, 3 bytes (generated)",
      "- web/pnpm-lock.yaml: added, 25000 bytes (lockfile)",
    ]);
    expect(prompt).not.toMatch(/\+line|passed on this exact tree/);
  }
});

test("the user's plan is the handoff, and no planner runs", async () => {
  const run = await ship({ args: { plan: "\uFEFF1. Write it.\r\n2. Stop.\r\n" }, script: { answers: ONE_ROUND } });
  expect(run.steps()).toEqual(["implement", "review", "verdict", "judge"]);
  for (const step of ["implement", "review"]) expect(run.prompt(step)).toContain("## plan\n1. Write it.\n2. Stop.\n");
  await expect(ship({ args: { plan: " \n" } })).rejects.toThrow("the plan is empty");
});

test("a quick ship has one review turn a round and no judge, and keeps the check and the evidence", async () => {
  const cwd = tempRepo({ "README.md": "", ".workflows/config.json": '{ "quick": true }' });
  const run = await ship({ cwd, args: { check: CHECK }, script: { answers: { review: quickReview } } });

  expect(run.steps()).toEqual(["implement", "review", "implement", "review"]);
  expect(run.prompt("implement", 1)).toContain("## plan\nSay it louder.");
  expect(run.result).toMatchObject({
    status: "shipped",
    followUps: ["No licence."],
    evidence: { base: "passed", fresh: "passed" },
  });
  expect(run.result).not.toHaveProperty("judgeError");
  expect(run.message()).toMatch(new RegExp(`\nRounds: 2\nChecked: ${CHECK}\n`));

  await run.resume();
  expect(run.turns).toHaveLength(4);
  await expect(run.resume({ quick: true })).rejects.toThrow("--quick cannot change");
});

test.each([{ minScore: 0.5 }, { args: { "require-judge": true } }])(
  "with %o, a quick ship is judged",
  async (options) => {
    const run = await ship({ ...options, quick: true, script: { answers: { review: quickReview({ round: 2 }) } } });
    expect([run.steps(), run.result.score]).toEqual([["implement", "review", "judge"], 1]);
  },
);
