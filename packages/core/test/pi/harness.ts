import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { toPi } from "../../src/backends/pi/entries.ts";

import { createPiModel } from "../../src/backends/pi/index.ts";
import { createProcessShell } from "../../src/shell/process-shell.ts";

export const OPUS = "anthropic/claude-opus-5-5";

/** A scripted server, a Pi folder with `settings` and `piFiles`, and a project with `files`. Pi loads on first use. */
export async function setUp({ settings, piFiles = {}, files = {}, handler } = {}) {
  const server = await startModelServer(handler);
  const piDir = agentDir(server, settings, { allApis: true });
  writeFiles(piDir, piFiles);
  vi.stubEnv("PI_CODING_AGENT_DIR", piDir);
  const cwd = tempDir(files);
  const shell = createProcessShell({ runId: crypto.randomUUID() });
  const outputDir = join(tempDir(), "output");
  const warnings = [];
  let loading = null;
  const load = () => {
    loading ??= createPiModel({ cwd, warn: (message) => warnings.push(message) });
    return loading;
  };
  onTestFinished(async () => {
    await (await loading?.catch(() => {}))?.close();
    await Promise.all([shell.close(), server.close()]);
    vi.unstubAllEnvs();
  });

  /** A conversation that keeps what it saves as JSON, as a store would. */
  async function open({ entries = [], profile, ...options } = {}) {
    const conversation = await (await load()).open({
      cwd,
      shell,
      entries,
      commandTimeoutMs: 600_000,
      outputDir,
      profile: { name: "tester", model: OPUS, thinking: "medium", instructions: "Be exact.", tools: [], ...profile },
      ...options,
    });
    const saved = [...entries];
    const usages = [];
    const save = (entry, usage) => {
      saved.push(JSON.parse(JSON.stringify(entry)));
      if (usage) usages.push(usage);
    };
    const send = (text, request) =>
      conversation.send({ text, signal: new AbortController().signal, beforeRequest() {}, save, ...request });
    return { send, save, saved, usages, close: () => conversation.close() };
  }

  /** Has the agent make one tool call, and gives its result. */
  async function call(chat, name, input) {
    server.push({ tools: [{ name, input }] }, { text: "done" });
    await chat.send("go");
    return server.requests.at(-1).toolResults.at(-1);
  }

  return { server, piDir, cwd, outputDir, shell, warnings, load, open, call, path: (name) => join(cwd, name) };
}

export const anyAnswer = { schema: { title: "anything" }, judge: (answer) => ({ accepted: true, answer }) };
export const respond = (answer) => ({ name: "respond", input: { answer } });
export const bash = (command) => ({ name: "bash", input: { command } });
export const messages = (entries, role) =>
  toPi(entries).flatMap(({ message }) => (message?.role === role ? message : []));
/** Pi's own part of a saved entry. */
export const own = (entry) => entry.checkpoint.state;
