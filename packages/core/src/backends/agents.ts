import { tmpdir } from "node:os";
import { describeError, errorCode, restoreError, WorkflowError } from "../base/errors.ts";
import type { Model, ModelStatus } from "../base/model.ts";
import { findProgram } from "../base/programs.ts";
import { newRunId } from "../base/run-id.ts";
import { createProcessShell } from "../shell/process-shell.ts";
import { CLAUDE_CODE } from "./claude-code/identity.ts";
import { CODEX } from "./codex/identity.ts";
import type { ProgramConversation } from "./program/conversation.ts";
import type { Identity } from "./program/identity.ts";
import type { Host, Program } from "./program/program.ts";

type Known = Identity & { load(): Promise<Program> };

const PROGRAMS = new Map<string, Known>([
  ["claude-code", { ...CLAUDE_CODE, load: async () => (await import("./claude-code/index.ts")).claudeCode }],
  ["codex", { ...CODEX, load: async () => (await import("./codex/index.ts")).codex }],
]);

/** Between two turns a program stays, for the sake of the provider's cache. Each takes about 140 MB. */
const MOST_IDLE = 4;

interface AgentsOptions extends Partial<Pick<Host, "shell" | "folder">> {
  /** Where the run works or, before it has a worktree, the user's checkout. */
  cwd: string;
  warn(message: string): void;
}

interface Target {
  agent: string;
  model: string;
  known: Known;
}

/** Whether any agent but Pi is installed. It starts and loads nothing. */
export function hasProgram(): boolean {
  return [...PROGRAMS.values()].some(({ command }) => findProgram(command));
}

/** Sends each model's reference to its agent: a program's name to that program, unless Pi has such a provider. */
export async function createAgents(options: AgentsOptions): Promise<Model> {
  const pi = await (await import("./pi/index.ts")).createPiModel(options);
  const shell = options.shell?.child() ?? createProcessShell({ runId: newRunId() });
  const host: Host = { shell, folder: options.folder ?? tmpdir(), price: pi.price };
  const statuses = new Map<string, Promise<ModelStatus>>();
  const idle = new Set<ProgramConversation>();
  let closed = false;

  function route(reference: string): Target | undefined {
    const [agent = "", ...rest] = reference.split("/");
    const known = PROGRAMS.get(agent);
    return known && !pi.hasProvider(agent) ? { agent, model: rest.join("/"), known } : undefined;
  }

  function lookUp(reference: string): Promise<ModelStatus> {
    const target = route(reference);
    if (!target) return pi.lookUp(reference);
    const status = statuses.get(reference) ?? statusOf(target, host);
    statuses.set(reference, status);
    return status;
  }

  function onIdle(conversation: ProgramConversation, isIdle: boolean): void {
    if (isIdle) idle.add(conversation);
    else idle.delete(conversation);
    if (idle.size > MOST_IDLE) void [...idle][0]?.endSession();
  }

  return {
    lookUp,
    defaultModel: pi.defaultModel,
    async otherAgents() {
      const references = [...PROGRAMS.keys()].map((agent) => `${agent}/default`).filter(route);
      const found = await Promise.all(references.map(lookUp));
      return references.filter((_, index) => found[index]?.usable);
    },
    async open(request) {
      const target = route(request.profile.model);
      if (!target) return pi.open(request);
      // Error conversation-closed: A turn began while its run was ending.
      if (closed) throw new WorkflowError("conversation-closed", "cannot open a session: the run has ended");
      const status = await lookUp(request.profile.model);
      if (!status.usable) throw restoreError(status);
      const { agent, model, known } = target;
      const { ProgramConversation } = await import("./program/conversation.ts");
      const parts = { agent, model, program: await known.load(), host, tools: pi.tools(request), onIdle };
      return new ProgramConversation(request, parts);
    },
    async close() {
      closed = true;
      await Promise.all([pi.close(), ...[...idle].map((conversation) => conversation.close())]).finally(shell.close);
    },
  };
}

async function statusOf({ model, known }: Target, host: Host): Promise<ModelStatus> {
  const { title, command, install } = known;
  if (!findProgram(command)) {
    const message = `${title} is not installed, since the PATH has no ${command}; install it with: ${install}`;
    // Error no-credentials: The provider or agent program has no login.
    return { usable: false, code: "no-credentials", message };
  }
  try {
    return await (await known.load()).lookUp(model, host);
  } catch (error) {
    if (errorCode(error) !== "agent-unsupported") throw error;
    // Error agent-unsupported: Claude Code or Codex is too old or misbehaves.
    return { usable: false, code: "agent-unsupported", message: describeError(error).message };
  }
}
