import type { CheckOptions, CheckResult } from "./api.ts";
import { tail } from "./text.ts";
import { caution, type Work } from "./work.ts";

export const CHECK_MS = 30 * 60_000;

/** Runs the work's check on a commit, or another command in its place, within a time that suits the project. */
export async function runCheck(
  work: Work,
  { retries = work.settings.checkRetries, ...options }: CheckOptions & { commit: string },
  other?: string,
): Promise<CheckResult & { commit: string }> {
  const timeoutMs = Math.max(CHECK_MS, 5 * (work.checks.base?.ms ?? 0));
  const how = { ...options, retries, timeoutMs, remember: true, ...(other && { verbatim: true }), ...work.where };
  const result = await git.check(other ?? (work.check as string), how);
  // A resume may have replaced it.
  if (!other) work.check = result.command;
  if (result.code === 0 && result.tries > 1) {
    work.evidence.flaky = true;
    caution(work, "flaky", flakyWarning(result));
  }
  return { ...result, commit: options.commit };
}

export function flakyWarning({ tries }: CheckResult): string {
  return `the check is flaky: it failed, and then passed on the same files on try ${tries}`;
}

export function reportCheck(result: CheckResult, round: number): void {
  const { code, stdout: output } = result;
  record("check", { round, passed: code === 0, code, output });
  if (result.remembered) log("the check has passed on these files in an earlier run");
  if (code !== 0) log(`the check ${howItFailed(result)}`);
  if (code !== 0 && output.trim()) log(tail(output));
}

/** Completes "the check …". */
export function howItFailed({ code, timedOutAfterMs: ms = 0, setUpFailed }: CheckResult): string {
  const limit = ms >= 120_000 ? `${Math.round(ms / 60_000)} minutes` : `${Math.round(ms / 1000)} s`;
  const how = ms ? `timed out after ${limit}` : `failed with exit code ${code}`;
  return setUpFailed ? `could not run, because the set-up ${how}` : how;
}
