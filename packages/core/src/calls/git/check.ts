import { relative, resolve } from "node:path";
import type { Checkout, CheckoutPlace } from "@workflows/git";
import { MINUTE_MS } from "../../base/clock.ts";
import { hash } from "../../base/on-demand.ts";
import type { CheckOptions, GitPlace, CheckResult as ScriptResult } from "../../base/script-api/git.ts";
import { machineFault } from "../../engine/machine-fault.ts";
import type { Scope } from "../../engine/scope.ts";
import { Slots } from "../../engine/slots.ts";
import { Stop } from "../../engine/stop.ts";
import { plainWorkspace } from "../../engine/workspace.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import { Reusing } from "../../workspace/reuse/reuse.ts";
import { runGit } from "../../workspace/run-git.ts";
import { badCall } from "../arguments.ts";
import type { Exit } from "../checks/command.ts";
import { type Request, tryCheck } from "../checks/try.ts";
import { besideChild } from "../sealed.ts";
import { childWorktree, findPlace } from "./checkout.ts";
import { operation } from "./operation.ts";

interface CheckResult extends ScriptResult {
  stderr: "";
  /** The same for the same command on the same files in the same place. */
  key: string;
}

const DEFAULT_TIMEOUT_MS = 30 * MINUTE_MS;

/** By key. Children that ask for the same check at once wait for the first. */
class UnderWay {
  readonly checks = new Map<string, { line: Slots; result?: CheckResult }>();
}

/** Runs a command on exactly the files of a commit, and leaves nothing of its own behind but ignored files. */
export const CHECK = operation(
  {
    first: "command",
    may: ["commit", "fresh", "dir", "confine", "verbatim", "testsFrom", "globs"],
    resetsTo: "commit",
    writes: false,
    incidental: ["retries", "timeoutMs", "logFile", "remember", "again", "trustsInstall"],
  },
  async (given, { scope: caller, signal }): Promise<CheckResult> => {
    const place = await findPlace(caller, given, signal);
    const scope = given.fresh ? movedTo(caller, given, place) : caller;
    const { execution, workspace } = scope;
    const { settings } = execution;
    const { fresh = false, retries = 0 } = given;
    // The call that was running when the user replaced the check must not run the old one again.
    const replaced = given.run === undefined && !given.verbatim ? settings.replacedCheck?.trim() : undefined;
    const command = replaced ?? given.command;
    const checkout = guardedCheckout(scope, place, signal);
    const { commit, tree } = await checkout.resolve(await withTests(scope, checkout, given, signal));
    const repository = workspace.worktree?.repository ?? place.path;
    const site = fresh ? [repository, settings.setup, ...(settings.install ? [settings.install] : [])] : [place.branch];
    // Child runs share their results, and each may work in another folder.
    const dir = given.dir ?? workspace.worktree?.dir;
    const identity = [command, tree, fresh, ...site, ...(dir ? [dir] : [])];
    const key = hash("sha256", JSON.stringify(identity), "base64url").slice(0, 22);
    const how = {
      ...{
        signal,
        confine: given.confine || undefined,
        logFile: given.logFile && resolve(scope.runDir, given.logFile),
      },
      timeoutMs: settings.commandTimeoutMs ?? given.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    };
    const request: Request = { ...given, scope, command, commit, place, how };

    const underWay = execution.service(UnderWay).checks;
    const same = underWay.get(key) ?? { line: new Slots(1) };
    if (fresh) underWay.set(key, same);
    return same.line.use(signal, async () => {
      const known = await knownResult(scope, key, given, checkout, same.result);
      if (known) return known;
      const reuse = fresh && given.remember ? execution.service(Reusing).by : undefined;
      const wanted = { scope, signal, confine: Boolean(how.confine ?? settings.confine) };
      const folder = dir ?? (workspace.worktree ? "" : relative(place.path, workspace.cwd));
      const pass = await reuse?.pass<CheckResult>(wanted, { repository, tree, dir: folder }, command);
      const passed = !given.again && pass?.known;
      same.result = passed ? { ...passed, key, remembered: true } : { ...(await untilItCounts(request, retries)), key };
      const { code, otherCopy } = same.result;
      if (!passed && code === 0 && !otherCopy) await pass?.note(execution.journal.secrets.mask(same.result));
      return same.result;
    });
  },
);

/** A fresh checkout is one of the scope's repository, and the options may name another. */
function movedTo(caller: Scope, { run, cwd }: GitPlace, place: CheckoutPlace): Scope {
  const child = run === undefined ? undefined : childWorktree(caller, run);
  if (child?.source) return besideChild(caller, run as string, child);
  return child || cwd === undefined ? caller : { ...caller, workspace: plainWorkspace(place.path) };
}

/** The revision to check. */
async function withTests(scope: Scope, checkout: Checkout, given: CheckOptions, signal: AbortSignal): Promise<string> {
  const { commit: onto = "HEAD", testsFrom: from, globs, fresh } = given;
  if (from === undefined) return onto;
  if (!fresh || !globs) throw badCall("the option testsFrom of git.check needs fresh and globs");
  const { source, repository: path = "" } = scope.workspace.worktree ?? {};
  if (source) {
    const { commit } = await guardedCheckout(scope, { path: source }, signal).resolve(from);
    await runGit(scope.execution.host.shell, signal, scope.execution.settings).fetchInto({ source, path, commit });
    return overlaid(checkout, onto, commit, globs);
  }
  return overlaid(checkout, onto, from, globs);
}

async function overlaid(checkout: Checkout, onto: string, from: string, globs: string[]): Promise<string> {
  const paths = (await checkout.changes({ from: onto, to: from, globs })).map(({ path }) => path);
  return checkout.overlay({ onto, from, paths });
}

async function untilItCounts(request: Request, retries: number): Promise<Omit<CheckResult, "key">> {
  const { scope, fresh, commit, command, how } = request;
  for (let tries = 1; ; tries++) {
    const { isFlaky, ...exit } = await tryCheck(request);
    if (fresh && !how.confine && exit.code !== 0 && commit === scope.workspace.worktree?.start)
      stopIfRefused(scope, exit);
    if (exit.code !== 0) stopForTheMachine(scope, exit);
    if (exit.code === 0 || exit.timedOutAfterMs || tries > retries)
      return { command, ...exit, stderr: "", tries: isFlaky ? tries + 1 : tries };
  }
}

/** A test may only print such words, so a resume that meets them again on a disk with room goes on. */
function stopForTheMachine({ execution: { endingBefore, host }, workspace }: Scope, { stdout }: Exit): void {
  const isKnown = endingBefore?.status === "failed" && endingBefore.error.code === "machine-fault";
  const said = isKnown ? undefined : /.*(no space left on device|disk quota exceeded).*/i.exec(stdout)?.[0];
  const fault = machineFault(said ?? "", [host.runsDir, workspace.worktree?.repository]);
  if (fault) throw fault;
}

/** No agent can mend that. Only the user knows whether the refusal is the cause, so a resume that meets it again goes on. */
function stopIfRefused({ execution: { endingBefore } }: Scope, { refused = [] }: Exit): void {
  // Error confinement-refused: Confinement refused something that the check needs.
  const code = "confinement-refused";
  const isKnown = endingBefore?.status === "failed" && endingBefore.error.code === code;
  if (refused.every((one) => isKnown && endingBefore.error.message.includes(one))) return;
  const problem = `the check fails before any change, and confinement refused it:\n${refused.join("\n")}`;
  const remedy = "change that and resume with --confine, or resume as it is if the check fails for another reason";
  const remedies = [{ purpose: "take the changed rules, and continue", flags: { confine: true } }];
  throw Stop.failure({ code, message: `${problem}\n${remedy}`, remedies });
}

/** A failure is not reused after a resume, or once an ignored file has changed, since either may have mended it. */
async function knownResult(
  { execution }: Scope,
  key: string,
  { fresh, retries = 0 }: CheckOptions,
  checkout: Checkout,
  unsaved?: CheckResult,
): Promise<CheckResult | undefined> {
  const { journal, startSeq } = execution;
  if (unsaved && (unsaved.code === 0 ? !unsaved.otherCopy : unsaved.tries > retries)) return unsaved;
  for (const call of [...journal.calls.values()].reverse()) {
    if (call.kind !== "check" || call.state !== "succeeded") continue;
    const result: CheckResult = JSON.parse(journal.result(call));
    if (result.key !== key) continue;
    if (result.code === 0 && !result.otherCopy) return result;
    if ((call.endSeq as number) < startSeq || (result.tries <= retries && !result.timedOutAfterMs)) return undefined;
    return fresh || (await checkout.ignoredSince((call.endedAt as number) - 10)).length === 0 ? result : undefined;
  }
  return undefined;
}
