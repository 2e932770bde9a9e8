// Runs a command to its end through a SIGKILL at every model request and after every Git command that changes something.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { showRun } from "../../packages/core/src/index.ts";
import { tempDir } from "./temp.ts";

// Counts the commands of one attempt that change a ref, the index or a file, and kills after the one that is due.
const KILLING_GIT = `#!/bin/sh
here=\${0%/*}
case "\${GIT_INDEX_FILE:+hook or snapshot} $*" in
  "hook or snapshot "* | *" refs/workflows/"*) exec "$REAL_GIT" "$@" ;;
  *" worktree add "*) word=worktree ;;
  *" add --all "*) word=add ;;
  *" commit --quiet "*) word=commit ;;
  *" workflows: squash "*) word=squash ;;
  *" update-ref "*) word=update-ref ;;
  *" read-tree --reset -u "*) word=read-tree ;;
  *" --output="*) word=patch ;;
  *) exec "$REAL_GIT" "$@" ;;
esac
"$REAL_GIT" "$@" || exit
read -r pid left < "$here/due"
echo "$pid $((left - 1))" > "$here/due"
[ "$left" = 1 ] || exit 0
echo $word >> "$here/kills"
kill -s KILL "$pid"
exec sleep 600
`;

/**
 * For a workflow whose steps another test covers one by one: with `every`, only each nth Git command is a point, and with
 * `at(request, answeredSoFar)`, only the requests that it accepts.
 */
export function killMatrix({ every = 1, at = () => true } = {}) {
  const tools = tempDir({ git: KILLING_GIT, kills: "", due: "0 0\n" });
  const REAL_GIT = execSync("command -v git", { encoding: "utf8" }).trim();
  let [running, asked] = [null, false];
  const [answered, killedAt] = [[], []];

  return {
    env: { REAL_GIT, PATH: `${tools}${delimiter}${process.env.PATH}` },
    /** The requests that got their reply, in order. */
    answered,
    killedAt,
    /** The kinds of Git command after which it killed. */
    kills: () => readFileSync(join(tools, "kills"), "utf8").trim().split("\n"),

    /** For the model server: each request that is a point is killed once and then answered. */
    intercept(request) {
      if (!running) return undefined;
      asked = !asked && at(request, answered.length);
      if (!asked) return void answered.push(request);
      killedAt.push(request);
      running.child.kill("SIGKILL");
      return { hang: "headers" };
    },

    /** An attempt that saves no call is killed one point later the next time, so each point of each call is reached. */
    async run(user, args) {
      const succeeded = (calls) =>
        calls.reduce((sum, call) => sum + (call.state === "succeeded") + succeeded(call.calls ?? []), 0);
      const before = user.runDirs();
      for (let runId = null, saved = 0, due = every; ; ) {
        running = user.start(runId ? ["resume", runId] : args);
        writeFileSync(join(tools, "due"), `${running.child.pid} ${due}\n`);
        const result = await running.done;
        running = null;
        writeFileSync(join(tools, "due"), "0 0\n");
        if (result.signal !== "SIGKILL") return result;
        runId ??= result.runId ?? user.runDirs().find((name) => !before.includes(name));
        const now = succeeded(showRun(runId, { runsDir: user.runsDir }).calls);
        [saved, due] = [now, now > saved ? every : due + every];
      }
    },
  };
}
