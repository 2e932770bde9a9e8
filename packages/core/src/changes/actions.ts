import { shellCommand } from "@workflows/git";
import type { Remedy } from "../base/errors.ts";
import { ownName } from "../catalog/find-files.ts";

/** Something that a person can do next. A view turns it into a command line or a button. */
export type Action = { purpose: string } & (
  | { kind: "answer"; run: string; question: number }
  | { kind: "resume"; run: string; flags: Remedy["flags"] }
  | { kind: "revise"; run: string; fromPr?: true }
  | { kind: "land"; runs: string[]; force?: true; push?: true; pr?: true }
  | { kind: "drop"; run: string; undo?: true }
  | { kind: "continue"; run: string; split?: true }
  | { kind: "pull" | "stop" | "wait" | "watch" | "log" | "show" | "prune"; run: string }
  | { kind: "inbox" }
  | { kind: "git"; repository: string; args: string[] }
);

/** How an action is to be written down. */
export interface Wording {
  /** Where it will be typed. */
  cwd?: string;
  /** Gives the end of each run's id in place of all of it. */
  short?: boolean;
}

/** The words after `workflows`, or for the kind `git` after `git`. One in angle brackets is for the user to fill in. */
export function wordsOf(action: Action, { cwd = process.cwd(), short }: Wording = {}): string[] {
  if (action.kind === "git") return [...(action.repository === cwd ? [] : ["-C", action.repository]), ...action.args];
  const name = ownName(action.kind, cwd);
  const id = (runId: string): string => (short ? runId.slice(-8) : runId);
  if (action.kind === "inbox") return [name];
  if (action.kind === "land")
    return [name, ...action.runs.map(id), ...flagWords({ force: action.force, push: action.push, pr: action.pr })];
  const run = id(action.run);
  if (action.kind === "answer") return ["resume", run, "--question", String(action.question), "--answer", "<answer>"];
  if (action.kind === "resume") return [name, run, ...flagWords(action.flags)];
  if (action.kind === "revise") return [name, run, action.fromPr ? "--from-pr" : "<request>"];
  if (action.kind === "drop") return [name, run, ...flagWords({ undo: action.undo })];
  if (action.kind === "continue")
    return [ownName("backlog", cwd), "--continue", run, ...flagWords({ split: action.split })];
  if (action.kind === "watch") return ["log", run, "--follow"];
  return [name, run, ...(action.kind === "prune" ? ["--yes"] : [])];
}

/** As a shell takes it. */
export function commandOf(action: Action, wording?: Wording): string {
  return shellCommand(action.kind === "git" ? "git" : "workflows", ...wordsOf(action, wording));
}
export function flagWords(flags: Partial<Remedy["flags"]>): string[] {
  return Object.entries(flags).flatMap(([name, value]) =>
    value === true ? `--${name}` : value ? [`--${name}`, String(value)] : [],
  );
}
