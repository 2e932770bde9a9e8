import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";
import { scriptedModel } from "../../src/testing/index.ts";

export const read = (...parts) => (existsSync(join(...parts)) ? readFileSync(join(...parts), "utf8") : undefined);

/**
 * A repository with the workflow `job`, which runs `body` in a worktree. `world.agent` answers each turn, and may call
 * `world.interrupt()`.
 */
export function project(body, files = {}) {
  const job = `export const meta = { worktree: true };\n${body}`;
  const repo = tempRepo({ "README.md": "# Sample\n", ".workflows/workflows/job.js": job, ...files });
  const runsDir = tempDir();
  let controller = new AbortController();
  const world = { repo, runsDir, events: [], requests: [], agent: () => "done" };
  const model = scriptedModel((request) => {
    world.requests.push(request);
    return world.agent(request);
  });
  function options() {
    controller = new AbortController();
    Object.assign(world, { events: [], requests: [] });
    return { runsDir, scriptedModel: model, signal: controller.signal, onEvent: (event) => world.events.push(event) };
  }
  return Object.assign(world, {
    async start(more) {
      const outcome = await startRun("job", { cwd: repo, ...options(), ...more });
      const { runId } = outcome;
      Object.assign(world, { runId, dir: join(runsDir, runId), worktree: join(runsDir, runId, "worktree") });
      return outcome;
    },
    resume: (more) => resumeRun(world.runId, { ...options(), ...more }),
    interrupt() {
      controller.abort();
      return new Promise(() => {});
    },
    logs: () => world.events.filter(({ type }) => type === "log").map(({ text }) => text),
    warnings: () => world.events.filter(({ type }) => type === "warning").map(({ message }) => message),
    keptRefs: () => git(repo, "for-each-ref", "--format=%(refname)", "refs/workflows/kept").split("\n").filter(Boolean),
  });
}

export function commit(dir, files) {
  writeFiles(dir, files);
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--allow-empty", "--message", "Change");
  return git(dir, "rev-parse", "HEAD");
}
