import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../test/support/cli.ts";
import { killMatrix } from "../../../test/support/kill-matrix.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { PASSES, shipHandler, shipTurn } from "../../../test/support/ship-script.ts";
import { tempDir, tempRepo } from "../../../test/support/temp.ts";
import { isReflection, itemsIn, traces } from "../../optimize/test/support.ts";
import { textIn } from "./report/text.ts";

const BETTER = "Implement it with care.";

/** The scripted implementer does good work only with the prompt that the reflection gives. It can kill the command once. */
async function setUp({ killAt = 0, judge, matrix } = {}) {
  const repo = tempRepo();
  const ship = shipHandler({
    files: ({ prompt }) => ({ "work.txt": prompt.includes(BETTER) ? "good\n" : "poor\n" }),
    answers: {
      verdict: "SHIP",
      judge: judge && (({ prompt }) => judge(/^\+(good|poor)$/m.exec(prompt)[1])),
    },
  });
  let running = null;
  let implemented = 0;
  const server = await startModelServer((request) => {
    const killed = matrix?.intercept(request);
    if (killed) return killed;
    if (isReflection(request.userTexts[0])) return { text: BETTER };
    if (shipTurn(request.userTexts).step === "implement" && ++implemented === killAt) running.child.kill("SIGKILL");
    return ship(request);
  });
  onTestFinished(server.close);
  const user = cli(tempDir(), { server, env: matrix?.env });
  const start = (args) => {
    running = user.start(["optimize", "ship", "--improve", "implement", ...args]);
    return running.done;
  };
  const plans = () =>
    server.requests.filter(({ userTexts }) => !isReflection(userTexts[0]) && shipTurn(userTexts).step === "plan");
  return { repo, server, user, start, plans };
}

test("greedy survives a kill at each step of a ship, in the reflection and between Git's steps, pays nothing twice, and leaves prompts that ship takes", async () => {
  const judge = (work) =>
    work === "good" ? undefined : { answers: PASSES.with(5, "FAIL"), findings: ["6 FAIL work.txt:1 untested"] };
  // A ship makes eight requests, so every third comes to each of them.
  const matrix = killMatrix({
    every: 3,
    at: (request, index) => isReflection(request.userTexts[0]) || index % 3 === 0,
  });
  const { repo, user } = await setUp({ matrix, judge });
  const before = traces(repo);
  const args = ["optimize", "ship", "--improve", "implement", "--items", itemsIn(repo, 2), "--trials", "2"];
  const { code, lines, stderr, runId } = await matrix.run(user, args);
  const dir = join(user.runsDir, runId);
  expect([code, lines.at(-1)], stderr).toEqual([0, `optimized ship: baseline 0.88, best 1.00, ${dir}/prompts.diff`]);
  expect(stderr).toContain("warning: this gain is not confirmed");
  // Each of the four ships makes eight requests.
  expect([matrix.answered.length, matrix.kills().length > 2]).toEqual([4 * 8 + 1, true]);
  const placeOf = ({ userTexts, toolResults }) =>
    isReflection(userTexts[0]) ? "reflection" : `${shipTurn(userTexts).step} ${toolResults.length}`;
  expect(new Set(matrix.killedAt.map(placeOf))).toEqual(new Set(matrix.answered.map(placeOf)));
  expect(traces(repo)).toEqual(before);
  const reflections = matrix.answered.filter(({ userTexts }) => isReflection(userTexts[0]));
  expect(reflections.map(({ lastUserText }) => lastUserText)).toEqual([
    expect.stringMatching(/Task 0.*untested.*Tried round 1/s),
  ]);
  expect(readFileSync(join(dir, "prompts.diff"), "utf8")).toMatch(
    /^task 0: baseline 0.88, best 1.00\ntask 1: .*\ndiff --git baseline\/implement.md best\/implement.md\n/,
  );

  const shipped = await user.run(["ship", "--repo", repo, "--prompts", join(dir, "best"), "New task"]);
  expect(shipped.stdout).toContain("judge 1.00");
});

test("pareto survives a kill under --parallel, and finds a gain that only the hidden check shows", async () => {
  const { repo, server, user, start, plans } = await setUp({ killAt: 27 });
  const before = traces(repo);
  const items = itemsIn(repo, 12, "check: grep good work.txt # unseen-check\n");
  const killed = await start(["--items", items, "--strategy", "pareto", "--max-runs", "24", "--parallel", "4"]);
  expect(killed.signal, killed.stderr).toBe("SIGKILL");
  expect(killed.errorLines).toContain("24 ship runs buy at least 1 proposal");

  const { json } = await user.run(["resume", killed.runId, "--json"]);
  expect(json).toMatchObject({ result: { baseline: 0, best: 1, verdict: "better", interval: [1, 1], runs: 24 } });
  expect(json.report[1]).toBe("better: gain +1.000 on 6 held-out items, 95% interval +1.000 to +1.000");
  expect(user.runDirs()).toHaveLength(25);
  // The kill may cut short the plan of each of the three other runs, which is then sent again.
  expect(plans().length).toBeLessThanOrEqual(24 + 3);
  expect(traces(repo)).toEqual(before);
  expect(JSON.stringify(server.requests)).not.toContain("unseen-check");

  const page = join(tempDir(), "run.html");
  await user.run(["show", killed.runId, "--html", page]);
  const scores = textIn(readFileSync(page, "utf8"), "trials");
  const [, baseline, winner] = scores.split(/held-out items (?:baseline|winner) /);
  const lines = [...readFileSync(json.result.diff, "utf8").matchAll(/^task (\d+): baseline (\S+), best (\S+)$/gm)];
  expect(lines).toHaveLength(6);
  for (const [, task, was, is] of lines) {
    expect(baseline).toContain(`Task ${task} the item's own check failed, which scores 0 ${was}`);
    expect(winner).toContain(`Task ${task} 1.000 for 8 of 8 answers ${is}`);
  }
});

test("every bad item is named before anything ships", async () => {
  const { repo, server, start } = await setUp();
  const items = tempDir({
    "a.md": "No frontmatter",
    "b.md": `---\nrepo: ${repo}\nstart: 1234e56\n---\nTask`,
    "c.md": "---\nrepo: gone\nstart: main\n---\nTask",
    "d.md": `\uFEFF---\r\nrepo: "${repo}"\r\nstart: main\r\n---\r\nTask`,
    "e.md": `---\nrepo: ${repo}\nstart: main\ncheck: grep "open x\n---\nTask`,
  });
  const { code, stderr } = await start(["--items", items]);
  expect(stderr).toMatch(
    /failed optimize: .*a.md: it has no frontmatter.*b.md: unknown commit 1234e56.*c.md: the repository gone is missing/s,
  );
  expect(stderr).toContain("e.md: its check is not a valid sh command");
  expect(stderr).not.toContain("d.md");
  expect([code, server.requests.length]).toEqual([1, 0]);
});
