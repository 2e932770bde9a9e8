/** @import { Work } from "workflows:stages" */
import { caution } from "./work.js";

const MIN_TIMEOUT_MS = 30 * 60_000;

/**
 * Runs the work's check on a commit, within a time that suits the project.
 * @param {Work} work
 * @param {{ commit: string, fresh?: boolean, dir?: string, retries?: number }} options
 */
export async function runCheck(work, { retries = work.settings.checkRetries, ...options }) {
  const timeoutMs = Math.max(MIN_TIMEOUT_MS, 5 * (work.baseCheck?.ms ?? 0));
  const result = await git.check(work.check, { ...options, retries, timeoutMs, ...work.where });
  // A resume may have replaced it.
  work.check = result.command;
  if (result.code === 0 && result.tries > 1) {
    work.evidence.flaky = true;
    caution(work, "flaky", `the check is flaky: it failed, and then passed on the same files on try ${result.tries}`);
  }
  return result;
}

/**
 * Completes "the check …".
 * @param {CheckResult} result
 */
export function howItFailed({ code, timedOutAfterMs: ms, setUpFailed }) {
  const limit = ms >= 120_000 ? `${Math.round(ms / 60_000)} minutes` : `${Math.round(ms / 1000)} s`;
  const how = ms ? `timed out after ${limit}` : `failed with exit code ${code}`;
  return setUpFailed ? `could not run, because the set-up ${how}` : how;
}
