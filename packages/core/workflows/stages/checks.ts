// A landing has to pass the checks of several changes, each in its own folder.
import type { CheckResult } from "./api.ts";
import { CHECK_MS } from "./run-check.ts";
import { quoted } from "./text.ts";

export interface Check {
  command: string;
  /** From the top of the repository. */
  dir: string;
}

export function checkOf(command: string | undefined, dir: string | undefined): Check | undefined {
  return command?.trim() ? { command: command.trim(), dir: dir ?? worktree?.dir ?? "" } : undefined;
}

/** Runs checks that all have the same folder. They share one fresh checkout and its set-up. */
export async function runChecks(checks: [Check, ...Check[]], commit: string): Promise<CheckResult> {
  const [{ checkRetries: retries }, { dir }] = [await settings(), checks[0]];
  const timeoutMs = checks.length * CHECK_MS;
  return git.check(allOf(checks, dir) as string, { commit, dir, fresh: true, remember: true, retries, timeoutMs });
}

/** The checks that `head` fails although `onto` passes them. They run one by one only after they have failed together. */
export async function brokenBy(
  checks: Check[],
  { head, onto }: { head: string; onto: string },
): Promise<{ check: Check; result: CheckResult }[]> {
  const broken = [];
  for (const group of Map.groupBy(checks, ({ dir }) => dir).values()) {
    for (const check of (await runChecks(group as [Check], head)).code === 0 ? [] : group) {
      const result = await runChecks([check], head);
      if (result.code !== 0 && (await runChecks([check], onto)).code === 0) broken.push({ check, result });
    }
  }
  return broken;
}

/** One command that runs all the checks from the folder `cwd`. */
export function allOf(checks: Check[], cwd: string): string | undefined {
  if (checks.length === 0 || (checks.length === 1 && checks[0]?.dir === cwd)) return checks[0]?.command;
  const top = cwd ? "../".repeat(cwd.split("/").length) : "./";
  const from = ({ command, dir }: Check): string =>
    dir === cwd ? `sh -c ${quoted(command)}` : `(cd ${quoted(top + dir)} && sh -c ${quoted(command)})`;
  return checks.map(from).join(" && ");
}

/** Each of `checks` once, and none that is `own`. */
export function besides(own: Check | undefined, checks: (Check | undefined)[]): Check[] {
  const distinct = new Map(checks.flatMap((check) => (check ? [[JSON.stringify(check), check] as const] : [])));
  distinct.delete(JSON.stringify(own));
  return [...distinct.values()];
}
