// In the sandbox these are global. Authors get the same from the generated script.d.ts.
import type * as api from "../src/base/script-api/globals.ts";

declare global {
  const { args, runId, runDir, worktree, agent, session, sh, ok, exec, run, afford, input, prompts }: typeof api;
  const { parallel, pipeline, phase, log, warn, record, sleep, hold, subjectOf, settings, readRun, git }: typeof api;
  const { toolCalls, corrections }: typeof api;
}
