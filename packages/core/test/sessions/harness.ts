import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { agentPrograms } from "../../../../test/support/agent-programs.ts";
import { onAnyAgent } from "../../../../test/support/lent-tools.ts";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";

/** Runs the script `body` in this process. The outcome can `resume`, with the same options unless it is given others. */
export function runner(body, shared = {}, files = {}) {
  const cwd = tempDir({ "script.js": `export const meta = { description: "A test" };\n${body}`, ...files });
  const runsDir = tempDir();
  const events = [];
  const options = (more = {}) => ({
    runsDir,
    ...shared,
    ...more,
    onEvent(event) {
      events.push(event);
      more.onEvent?.(event);
    },
  });
  const resumable = (outcome) => ({
    ...outcome,
    resume: (more) => resumeRun(outcome.runId, options(more)).then(resumable),
  });
  return {
    runsDir,
    path: (name) => join(cwd, name),
    eventsOf: (type) => events.filter((event) => event.type === type),
    runId: () => events.find(({ type }) => type === "run-started").runId,
    start: (more) => startRun("./script.js", { cwd, ...options(more) }).then(resumable),
  };
}

/** Has runs use the real Pi, with a scripted server as its providers. */
export async function usePi(handler, settings = { retry: { enabled: false } }) {
  const server = await startModelServer(handler);
  vi.stubEnv("PI_CODING_AGENT_DIR", agentDir(server, settings, { allApis: true }));
  onTestFinished(async () => {
    await server.close();
    vi.unstubAllEnvs();
  });
  return server;
}

/** Has runs find the real Claude Code and Codex too, on the same server. `options` are those of `agentPrograms`. */
export async function usePrograms(handler, options) {
  const server = await usePi(onAnyAgent(handler));
  const programs = agentPrograms(server, options);
  vi.stubEnv("PATH", programs.env.PATH);
  return { ...server, ...programs };
}

/** Options that interrupt an attempt at the first event that `wanted` accepts. */
export function stopAt(wanted) {
  const controller = new AbortController();
  return { signal: controller.signal, onEvent: (event) => wanted(event) && controller.abort() };
}
