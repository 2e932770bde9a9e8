/** @import * as Stages from "workflows:stages" */
import { checkTests } from "./evidence.js";
import { howItFailed, runCheck } from "./run-check.js";
import { outputEnded, tail } from "./text.js";
import { refresh, sendBack } from "./work.js";

/** @type {typeof Stages.check} */
export async function check(work) {
  if (work.sentBack) return false;
  await refresh(work);
  if (!work.check) return true;
  phase(`round ${work.round}: check`);
  const result = await runCheck(work, { commit: work.head, ...(work.needsSetUp && { fresh: true }) });
  const { code, stdout: output } = result;
  record("check", { round: work.round, passed: code === 0, code, output });
  for (const fact of ["fresh", "oldTests", "newTests"]) delete work.evidence[fact];
  if (code === 0) {
    work.passed = { code, command: result.command, commit: work.head };
    await checkTests(work);
    return true;
  }
  log(`the check ${howItFailed(result)}`);
  if (output.trim()) log(tail(output));
  return sendBack(
    work,
    "check",
    `It ${howItFailed(result)} on the work that is committed so far. ${outputEnded(output)}`,
  );
}
