import { hash } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Checkout, CheckoutPlace } from "@workflows/git";
import { MINUTE_MS } from "../../base/clock.ts";
import { errorCode } from "../../base/errors.ts";
import type { CheckOptions, CheckResult as ScriptResult } from "../../base/script-api/git.ts";
import { machineFault } from "../../engine/machine-fault.ts";
import type { Scope } from "../../engine/scope.ts";
import { Stop } from "../../engine/stop.ts";
import { runWork, Surrounded } from "../../engine/work.ts";
import { withFreshCheckout } from "../../workspace/fresh-checkout.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import { findPlace } from "./checkout.ts";
import { type Context, operation } from "./operation.ts";
import { OutputEnds } from "./output-ends.ts";

type CheckRequest = CheckOptions & { command: string };
type Exit = Omit<ScriptResult, "command" | "tries">;

interface CheckResult extends ScriptResult {
  stderr: "";
  /** The same for the same command on the same files in the same place. */
  key: string;
}
/** What `timeout` exits with. */
const TIMED_OUT = 124;
const DEFAULT_TIMEOUT_MS = 30 * MINUTE_MS;

/** Runs a command on exactly the files of a commit, and leaves nothing of its own behind but ignored files. */
export const CHECK = operation(
  {
    first: "command",
    may: ["commit", "fresh", "dir", "confine"],
    resetsTo: "commit",
    writes: false,
    incidental: ["retries", "timeoutMs", "logFile"],
  },
  async (given, context): Promise<CheckResult> => {
    const { scope, signal } = context;
    const { settings } = scope.execution;
    const { fresh = false, retries = 0 } = given;
    // The call that was running when the user replaced the check must not run the old one again.
    const command = given.run === undefined ? (settings.replacedCheck?.trim() ?? given.command) : given.command;
    const request = {
      ...given,
      command,
      timeoutMs: settings.commandTimeoutMs ?? given.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    };
    const place = await findPlace(scope, given, signal);
    const checkout = guardedCheckout(scope, place, signal);
    const { commit, tree } = await checkout.resolve(given.commit ?? "HEAD");
    const site = fresh ? [scope.workspace.worktree?.repository ?? place.path, settings.setup] : [place.branch];
    // Child runs share their results, and each may work in another folder.
    const dir = given.dir ?? scope.workspace.worktree?.dir;
    const identity = [command, tree, fresh, ...site, ...(dir ? [dir] : [])];
    const key = hash("sha256", JSON.stringify(identity), "base64url").slice(0, 22);

    const known = await knownResult(scope, key, request, checkout);
    if (known) return known;
    for (let tries = 1; ; tries++) {
      const exit = await (fresh ? inFreshCheckout(context, request, commit) : inPlace(context, request, commit, place));
      if (fresh && !given.confine && exit.code !== 0 && commit === scope.workspace.worktree?.start)
        stopIfRefused(scope, exit);
      if (exit.code !== 0) stopForTheMachine(scope, exit);
      if (exit.code === 0 || exit.timedOutAfterMs || tries > retries)
        return { command, ...exit, stderr: "", tries, key };
    }
  },
);

/** A test may only print such words, so a resume that meets them again on a disk with room goes on. */
function stopForTheMachine({ execution: { endingBefore, host }, workspace }: Scope, { stdout }: Exit): void {
  const isKnown = endingBefore?.status === "failed" && endingBefore.error.code === "machine-fault";
  const said = isKnown ? undefined : /.*(no space left on device|disk quota exceeded).*/i.exec(stdout)?.[0];
  const fault = machineFault(said ?? "", [host.runsDir, workspace.worktree?.repository]);
  if (fault) throw fault;
}

/** No agent can mend that. Only the user knows whether the refusal is the cause, so a resume that meets it again goes on. */
function stopIfRefused({ execution: { endingBefore } }: Scope, { refused = [] }: Exit): void {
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
  { fresh, retries = 0 }: CheckRequest,
  checkout: Checkout,
): Promise<CheckResult | undefined> {
  const { journal, startSeq } = execution;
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

async function inPlace(context: Context, request: CheckRequest, commit: string, place: CheckoutPlace): Promise<Exit> {
  const { scope, signal } = context;
  const checkout = guardedCheckout(scope, place, signal);
  const own = place === scope.workspace.worktree || !("repository" in place);
  const cwd = own ? scope.workspace.cwd : join(place.path, (place as { dir?: string }).dir ?? "");
  try {
    // A try that was interrupted must not pass on the edits that it had made.
    await checkout.reset(commit);
    const exit = await runToEnd(context, request, { top: place.path, cwd });
    await checkout.reset(commit, { ifChanged: true });
    return exit;
  } finally {
    scope.workspace.touch();
  }
}

function inFreshCheckout(context: Context, request: CheckRequest, commit: string): Promise<Exit> {
  const { setup } = context.scope.execution.settings;
  return withFreshCheckout(context.scope, commit, context.signal, (checkout) => {
    const cwd = request.dir === undefined ? checkout.cwd : join(checkout.path, request.dir);
    // A commit that lacks the folder fails the check, and not the run.
    mkdirSync(cwd, { recursive: true });
    return runToEnd(context, request, { top: checkout.path, cwd }, setup);
  });
}

/** A set-up may start a server that the check needs, so the processes of both end together. */
async function runToEnd(
  { scope, signal }: Context,
  request: CheckRequest,
  place: { top: string; cwd: string },
  setup?: string,
): Promise<Exit> {
  const { host, clock } = scope.execution;
  const { timeoutMs } = request;
  const shell = host.shell.child();
  const confine = request.confine || undefined;
  const logFile = request.logFile && resolve(scope.runDir, request.logFile);
  if (logFile) writeFileSync(logFile, "");

  async function run(command: string, by: "check" | "setup"): Promise<Exit> {
    const ends = new OutputEnds();
    const onOutput = (chunk: Buffer): void => {
      ends.add(chunk);
      if (logFile) appendFileSync(logFile, chunk);
    };
    const began = clock.now();
    const argv = ["sh", "-c", command];
    const exit = await runWork(scope, shell, argv, {
      ...place,
      signal,
      timeoutMs,
      onOutput,
      label: command,
      by,
      confine,
    }).then(
      ({ code, refused }) => ({ code, refused }),
      (error: unknown) => {
        if (signal.aborted || errorCode(error) !== "command-timeout") throw error;
        return { code: TIMED_OUT, timedOutAfterMs: timeoutMs };
      },
    );
    return { ...exit, stdout: ends.text(), ms: clock.now() - began };
  }

  try {
    const prepared = setup ? await run(setup, "setup") : undefined;
    if (prepared?.code) return { ...prepared, setUpFailed: true };
    const exit = await run(request.command, "check");
    if (!request.fresh || exit.code !== 0) return exit;
    return {
      ...exit,
      otherCopy: await scope.execution.service(Surrounded).by?.otherCopy(scope, place, request.command),
    };
  } finally {
    await shell.close();
  }
}
