import { execSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir } from "../../../../test/support/temp.ts";
import { once, setUp } from "./harness.ts";

// Kills the command once before and once after each Git command that changes something. A point is known by the run's
// progress, the step's script and Git's arguments, so every resume gets one point further. The `write-tree` of a
// snapshot is the first thing that happens after an answer is saved.
const KILLING_GIT = `#!/bin/sh
here=$(dirname "$0")
for word; do
  case $word in cat-file | add | commit | diff-tree | reset | clean | worktree | update-ref | write-tree) break ;; esac
  word=
done
case $word in
  "" | cat-file) exec "$REAL_GIT" "$@" ;;
  update-ref | write-tree) step=$2 ;;
  *) step="$* $(case $1 in worktree) ;; *) ps -ww -o args= -p $PPID | grep '^sh ' ;; esac)" ;;
esac
[ "$word $2" != "add --all" ] || exec "$REAL_GIT" "$@"
id=$(echo "$step" | cat - "$here/progress" | cksum | tr ' ' -)
point() {
  mkdir "$here/points/$1.$word.$id" 2>/dev/null || return 0
  kill -s KILL "$(cat "$here/pid")"
  exec sleep 600
}
[ $word = clean ] || point before
"$REAL_GIT" "$@" || exit
[ $word = write-tree ] || point after
`;

test("a SIGKILL at every model request and around every Git step changes nothing, and nothing is paid twice", async () => {
  const tools = tempDir({ git: KILLING_GIT, progress: "", "points/.keep": "" });
  const args = ["ship", "# Greet\n\nSay hello.", "--check", 'echo checked > "$PROGRESS"'];
  const PROGRESS = join(tools, "progress");
  const calm = await setUp({ script: {}, env: { PROGRESS } });
  const expected = await calm.run(args);
  expect(expected.code).toBe(0);

  const REAL_GIT = execSync("command -v git", { encoding: "utf8" }).trim();
  const killedAt = new Set();
  const answered = [];
  let running = null;
  const user = await setUp({
    script: {},
    env: { PROGRESS, REAL_GIT, PATH: `${tools}${delimiter}${process.env.PATH}` },
    intercept({ step }, { userTexts, toolResults }) {
      const request = JSON.stringify([userTexts, toolResults]);
      if (killedAt.has(request)) return void writeFileSync(PROGRESS, String(answered.push(step)));
      killedAt.add(request);
      running.child.kill("SIGKILL");
      return { hang: "headers" };
    },
  });

  let result = null;
  do {
    running = user.start(result ? ["resume", user.runDirs()[0]] : args);
    writeFileSync(join(tools, "pid"), String(running.child.pid));
    result = await running.done;
  } while (result.signal === "SIGKILL");

  expect(result.code, result.stderr).toBe(0);
  const commits = user.log(`ship/${result.runId}`, "%T %B");
  expect(commits).toHaveLength(1);
  expect(commits).toEqual(calm.log(`ship/${expected.runId}`, "%T %B"));
  expect(answered).toEqual(calm.steps());
  expect(killedAt.size).toBe(answered.length);
  expect(git(user.path(result.runId, "worktree"), "status", "--porcelain")).toBe("");

  const kills = (point) => readdirSync(join(tools, "points")).filter((name) => name.startsWith(`${point}.`)).length;
  // Two rounds, the squash and its Checked trailer make four commits, and two reviews get three patches.
  for (const [command, times] of Object.entries({ worktree: 1, add: 2, commit: 4, "diff-tree": 3 })) {
    expect([command, kills(`before.${command}`), kills(`after.${command}`)]).toEqual([command, times, times]);
  }
  expect(kills("after.reset")).toBeGreaterThan(8);
}, 1_200_000);

test("a campaign that is killed during item 2 repeats neither the split nor item 1", async () => {
  const kill = once("review", () => {
    running.child.kill("SIGKILL");
    return { hang: true };
  });
  const user = await setUp({ intercept: (turn) => (turn.subject === "Second" ? kill(turn) : undefined) });
  const running = user.start(["campaign", "Be good"]);
  const { runId, signal } = await running.done;
  expect(signal).toBe("SIGKILL");
  const [first] = user.log(`campaign/${runId}`, "%H").slice(-1);
  const before = user.steps().length;

  const resumed = await user.run(["resume", runId]);
  expect(resumed.lines[1]).toMatch(/^done Be good in 2 items, [0-9a-f]{7}$/);
  expect(resumed.errorLines).toEqual(["item 2: Second", "round 1: review", "judge"]);
  expect(user.steps().slice(before)).toEqual(["review", "verdict", "judge", "requeue"]);
  expect(user.log(`campaign/${runId}`)).toEqual(["Second", "First"]);
  expect(user.log(`campaign/${runId}`, "%H")[1]).toBe(first);
});
