import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Work } from "../base/confinement.ts";
import { errorCode, WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import type { CommandOutcome } from "../base/shell.ts";
import { oneLine } from "../base/text.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { runWork } from "../engine/work.ts";
import { badCall, readOptions } from "./arguments.ts";

export type CommandKind = "sh" | "ok" | "exec";

interface Options {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  label?: string;
  confine?: boolean;
}

/** An error keeps the end of the output, where the reason usually is. */
const ERROR_OUTPUT_CHARS = 16_000;

export function commandCall(
  scope: Scope,
  kind: CommandKind,
  given: Json | undefined,
  options?: Json,
  by: Work["by"] = "script",
): CallSpec {
  const types = {
    input: "string",
    cwd: "string",
    env: "object",
    timeoutMs: "duration",
    label: "string",
    confine: "boolean",
  } as const;
  const { label, confine, ...rest } = readOptions<Options>(kind, options, types);
  const command = readCommand(kind, given);
  const argv = typeof command === "string" ? ["sh", "-c", command] : command;
  const words = typeof command === "string" ? [command] : command;
  const cwd = resolve(scope.workspace.cwd, rest.cwd ?? "");
  const env = rest.env && Object.fromEntries(Object.entries(rest.env).map((pair) => readVariable(kind, ...pair)));
  const { commandSlots, journal, host } = scope.execution;

  async function start(signal: AbortSignal): Promise<CommandOutcome> {
    try {
      return await runWork(scope, host.shell, argv, { ...rest, cwd, env, label, signal, by, confine });
    } catch (error) {
      // A missing program gets the code that a shell would give it, so that `ok` can test for one.
      if (kind === "sh" || errorCode((error as Error).cause) !== "ENOENT" || !existsSync(cwd)) throw error;
      return { code: 127, stdout: "", stderr: `${(error as Error).message}\n` };
    } finally {
      scope.workspace.touch();
    }
  }

  return {
    kind,
    label: oneLine(label ?? words.join(" "), 80),
    args: { command, ...rest, ...(confine !== undefined && { confine }) },
    identity: { command, ...rest },
    async run(call, signal) {
      const outcome = await commandSlots.use(
        signal,
        () => start(signal),
        () => journal.run(call),
      );
      if (kind === "exec") return { code: outcome.code, stdout: outcome.stdout, stderr: outcome.stderr };
      if (kind === "ok") return outcome.code === 0;
      if (outcome.code === 0) return outcome.stdout.endsWith("\n") ? outcome.stdout.slice(0, -1) : outcome.stdout;
      throw commandFailed(label ?? oneLine(words.slice(0, 2).join(" "), 80), outcome);
    },
  };
}

function commandFailed(name: string, { code, stdout, stderr }: CommandOutcome): WorkflowError {
  const ends = [stdout, stderr].map((text) =>
    text.length > ERROR_OUTPUT_CHARS ? `…${text.slice(-ERROR_OUTPUT_CHARS).trim()}` : text.trim(),
  );
  // Error command-failed: A command's exit code was not 0.
  return new WorkflowError(
    "command-failed",
    `${name} failed: ${ends.filter(Boolean).join("\n") || `exit code ${code}`}`,
  );
}

function readCommand(kind: CommandKind, command: Json | undefined): string | string[] {
  if (typeof command === "string") return command;
  const isWord = (word: Json): boolean => typeof word === "string" || typeof word === "number";
  if (Array.isArray(command) && command.length > 0 && command.every(isWord)) return command.map(String);
  throw badCall(`${kind} takes a command line, or an array of a program and its arguments as strings`);
}

function readVariable(kind: CommandKind, name: string, value: unknown): [string, string] {
  if (typeof value !== "object") return [name, String(value)];
  throw badCall(`env.${name} of ${kind} must be a string`);
}
