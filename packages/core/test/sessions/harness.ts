import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";

/** Runs the script `body` in this process. The outcome can `resume`, with the same options unless it is given others. */
export function runner(body, shared = {}) {
  const cwd = tempDir({ "script.js": `export const meta = { description: "A test" };\n${body}` });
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

/** Options that interrupt an attempt at the first event that `wanted` accepts. */
export function stopAt(wanted) {
  const controller = new AbortController();
  return { signal: controller.signal, onEvent: (event) => wanted(event) && controller.abort() };
}
