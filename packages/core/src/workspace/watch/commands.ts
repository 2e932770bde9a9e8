// The user may work in the checkout during a turn, so a change is put down to the agent only if its commands point there.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { relative } from "node:path";
import type { Worktree } from "@workflows/git";
import { isObject } from "../../base/json.ts";
import { RESPOND, toolCalls } from "../../base/transcript.ts";
import type { History } from "../../journal/history.ts";
import { detailOf } from "../../journal/read.ts";

/** A tool call that may have changed something, and when it ran. */
export interface AgentCommand {
  text: string;
  from: number;
  to: number;
  /** It names the checkout, or the agent has written the checkout's path into a file before. */
  reachesCheckout: boolean;
}

const READS: ReadonlySet<string> = new Set(["read", "grep", "find", "ls", RESPOND]);
/** These refuse to write in the checkout. */
const WRITES: ReadonlySet<string> = new Set(["write", "edit"]);
/** File times come from a coarser clock than ours. */
const COARSE_MS = 10;

export function commandsOf(history: History, call: number, worktree: Worktree): AgentCommand[] {
  const names = namesCheckout(worktree);
  const commands = new Map<string, AgentCommand>();
  let scripted = false;
  for (const entry of history.read("transcript", { call, details: true })) {
    const { message } = detailOf(history.store, entry);
    const ended = message?.toolCallId && commands.get(message.toolCallId);
    if (ended) ended.to = Math.min(ended.to, entry.at + 1);
    for (const { id, name, arguments: given } of message ? toolCalls(message) : []) {
      const text = Object.values(isObject(given) ? given : {})
        .map((value) => (typeof value === "string" ? value : JSON.stringify(value)))
        .join("\n");
      if (WRITES.has(name)) scripted ||= names(text);
      else if (!READS.has(name))
        commands.set(id, { text, from: entry.at - COARSE_MS, to: Infinity, reachesCheckout: scripted || names(text) });
    }
  }
  return [...commands.values()];
}

function namesCheckout({ repository, path }: Worktree): (text: string) => boolean {
  const fromHome = relative(homedir(), repository);
  const paths = [repository, realpathSync(repository), relative(path, repository)];
  if (fromHome && !fromHome.startsWith("..")) paths.push(`~/${fromHome}`, `HOME/${fromHome}`, `HOME}/${fromHome}`);
  return (given) => {
    // The worktree may lie inside the checkout.
    const text = given.replace(/["'\\]/g, "").replaceAll(path, "");
    const named = paths.some((one) =>
      text
        .split(one.replace(/["'\\]/g, ""))
        .slice(1)
        .some((rest) => !/^[\w.-]/.test(rest)),
    );
    return named || /git-common-dir|worktree list/.test(text);
  };
}
