import { spawnSync } from "node:child_process";
import type { CommandOptions, CommandOutcome, Shell } from "../base/shell.ts";
import { abortable } from "../engine/signals.ts";

export interface ScriptedCommand {
  /** The command line, or the program and its arguments joined by spaces. */
  command: string;
  input?: string;
  env: Readonly<Record<string, string | undefined>>;
  cwd: string;
  signal: AbortSignal;
}

/** A string is the stdout of a command that exits with 0. */
export type CommandReply = string | Partial<CommandOutcome>;
export type Commander = (command: ScriptedCommand) => CommandReply | Promise<CommandReply>;
/**
 * A function of each command, or replies by the start of the command line, where the longest match counts. A list is
 * used in order, and its last reply repeats.
 */
export type Commands = Commander | Readonly<Record<string, CommandReply | Commander | readonly CommandReply[]>>;

export function scriptedShell(commands: Commands): Shell {
  const commander = typeof commands === "function" ? commands : fromTable(commands);
  const shell = {
    async run(
      argv: readonly string[],
      { input, env = {}, cwd, signal = new AbortController().signal }: CommandOptions,
    ): Promise<CommandOutcome> {
      const command = argv.length === 3 && argv[0] === "sh" && argv[1] === "-c" ? (argv[2] as string) : argv.join(" ");
      const given = await abortable(commander({ command, input, env, cwd, signal }), signal);
      return { code: 0, stdout: "", stderr: "", ...(typeof given === "string" ? { stdout: given } : given) };
    },
    child: (): Shell => shell,
    async close(): Promise<void> {},
  };
  return shell;
}

function fromTable(table: Exclude<Commands, Commander>): Commander {
  const starts = Object.keys(table).sort((a, b) => b.length - a.length);
  const used = new Map<string, number>();
  return (request) => {
    const start = starts.find((one) => request.command.startsWith(one));
    if (start === undefined)
      throw new Error(`no scripted reply for the command ${request.command}; add it to commands`);
    const given = table[start];
    if (typeof given === "function") return given(request);
    const replies = [given as CommandReply | CommandReply[]].flat();
    const index = used.get(start) ?? 0;
    used.set(start, index + 1);
    return replies[Math.min(index, replies.length - 1)] ?? "";
  };
}

/** As a reply, it runs the command after all. */
export const real: Commander = ({ command, input, env, cwd }) => {
  const { status, stdout, stderr } = spawnSync(command, {
    shell: true,
    encoding: "utf8",
    input,
    cwd,
    env: { ...process.env, ...env },
  });
  return { code: status ?? 1, stdout, stderr };
};
