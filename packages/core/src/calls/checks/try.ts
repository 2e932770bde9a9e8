// One try of a check. A failure counts only if neither another check nor a reused install was its cause.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CheckoutPlace } from "@workflows/git";
import type { CheckOptions } from "../../base/script-api/git.ts";
import type { Scope } from "../../engine/scope.ts";
import { Surrounded } from "../../engine/work.ts";
import { readReports, removeReports } from "../../proof/test-report.ts";
import { withFreshCheckout } from "../../workspace/fresh-checkout.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";

import { type Exit, type How, runCommand } from "./command.ts";
import { type Installed, installInto } from "./install.ts";
import { Turns } from "./turns.ts";

export interface Request extends Pick<CheckOptions, "fresh" | "dir" | "trustsInstall"> {
  scope: Scope;
  command: string;
  commit: string;
  place: CheckoutPlace;
  how: How;
}

type Ran = Exit & Pick<Installed, "distrust"> & { hadCompany?: boolean };

/** `isFlaky` if it failed and then passed, for no cause that we can name. */
export async function tryCheck(request: Request): Promise<Exit & { isFlaky?: boolean }> {
  const { execution } = request.scope;
  const run = async (alone: boolean, anew = false): Promise<Ran> =>
    request.fresh ? inFreshCheckout(request, alone, anew) : inPlace(request, alone);
  const bare = ({ distrust, hadCompany, ...exit }: Ran): Exit => exit;
  const first = await run(false);
  // A check that never ends may have waited for another, but hardly for its install.
  const anew = first.distrust !== undefined && !request.trustsInstall && !first.timedOutAfterMs;
  if (first.code === 0 || !(anew || first.hadCompany)) return bare(first);
  const second = bare(await run(true, anew));
  if (second.code !== 0) return second;

  const turns = execution.service(Turns);
  const warn = (message: string): void => execution.emit({ type: "warning", message });
  if (anew && (await run(true)).code !== 0) {
    first.distrust?.();
    const remedy = "move what ties the install to its folder into --setup";
    warn(
      `the check passes after an install from nothing, but not on a copy of one, so each checkout installs; ${remedy}`,
    );
  } else if (!first.hadCompany) return { ...second, isFlaky: true };
  else if (!turns.areTaken) {
    turns.areTaken = true;
    const remedy = "to let them overlap, put $WORKFLOWS_SLOT in the name of what they share, such as a database";
    warn(`a check failed beside another and passed alone, so this run's checks now take turns; ${remedy}`);
  }
  return second;
}

async function inPlace(request: Request, alone: boolean): Promise<Ran> {
  const { scope, place, commit, how } = request;
  const checkout = guardedCheckout(scope, place, how.signal);
  const own = place === scope.workspace.worktree || !("repository" in place);
  const cwd = own ? scope.workspace.cwd : join(place.path, (place as { dir?: string }).dir ?? "");
  try {
    // A try that was interrupted must not pass on the edits that it had made.
    await checkout.reset(commit);
    const exit = await inTurn(request, alone, { top: place.path, cwd });
    await checkout.reset(commit, { ifChanged: true });
    return exit;
  } finally {
    scope.workspace.touch();
  }
}

function inFreshCheckout(request: Request, alone: boolean, anew: boolean): Promise<Ran> {
  const { scope, commit, dir, how } = request;
  const { install, setup } = scope.execution.settings;
  return withFreshCheckout(scope, commit, how.signal, async (checkout) => {
    const cwd = dir === undefined ? checkout.cwd : join(checkout.path, dir);
    // A commit that lacks the folder fails the check, and not the run.
    mkdirSync(cwd, { recursive: true });
    const began = scope.execution.clock.now();
    const installed = install ? await installInto(scope, { ...checkout, cwd }, how, anew) : undefined;
    if (installed?.code) return { ...installed, setUpFailed: true };
    const installMs = installed && scope.execution.clock.now() - began;
    const exit = await inTurn(request, alone, { top: checkout.path, cwd }, setup);
    const copyMs = installed?.distrust && (installMs as number) - installed.ms;
    return { ...exit, installMs, copyMs, distrust: installed?.distrust };
  });
}

/** A set-up may start a server that the check needs, so the processes of both end together. */
export function inTurn(
  request: Pick<Request, "scope" | "command" | "fresh" | "how"> & { by?: "agent" },
  alone: boolean,
  place: { top: string; cwd: string },
  setup?: string,
): Promise<Ran> {
  const { scope, command, fresh, how, by } = request;
  const { execution } = scope;
  return execution.service(Turns).run(scope, { signal: how.signal, alone }, async (slot): Promise<Exit> => {
    const shell = execution.host.shell.child();
    // In the worktree, a check keeps the number with which the set-up ran there.
    const hasOwn = slot && (by || place.top !== scope.workspace.worktree?.path);
    const options = { ...how, ...place, env: { ...how.env, ...(hasOwn && { WORKFLOWS_SLOT: String(slot) }) } };
    const report = fresh && execution.settings.testReport;
    try {
      if (how.logFile) writeFileSync(how.logFile, "");
      const prepared = setup ? await runCommand(scope, shell, setup, { ...options, by: by ?? "setup" }) : undefined;
      if (prepared?.code) return { ...prepared, setUpFailed: true };
      if (report) removeReports(place, report);
      const ran = await runCommand(scope, shell, command, { ...options, by: by ?? "check" });
      const tests = report ? await readReports(place, report) : undefined;
      const ranNoTest = tests && tests.passed.length + tests.failed.length === 0 && !ran.tests?.passed.length;
      const exit = { ...ran, setUpMs: prepared?.ms, ...(tests && { tests, ranNoTest: ranNoTest || undefined }) };
      if (!fresh || exit.code !== 0) return exit;
      return { ...exit, otherCopy: await execution.service(Surrounded).by?.otherCopy(scope, place, command) };
    } finally {
      await shell.close();
    }
  });
}
