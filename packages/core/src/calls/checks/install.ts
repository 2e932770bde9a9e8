import { mkdirSync } from "node:fs";
import type { Scope } from "../../engine/scope.ts";
import type { FreshCheckout } from "../../workspace/fresh-checkout.ts";
import { Reusing } from "../../workspace/reuse/reuse.ts";
import { type Exit, type How, runCommand } from "./command.ts";

export interface Installed extends Exit {
  /** Set when the checkout has a copy of an install. It keeps later checkouts from getting one. */
  distrust?(): void;
}

/** Gives a checkout its dependencies: from an install that is kept, or with `anew` from one in that checkout. */
export async function installInto(scope: Scope, checkout: FreshCheckout, how: How, anew = false): Promise<Installed> {
  const { execution } = scope;
  const { install = "", confine } = execution.settings;
  async function run(place: { top: string; cwd: string }): Promise<Exit> {
    const shell = execution.host.shell.child();
    mkdirSync(place.cwd, { recursive: true });
    return runCommand(scope, shell, install, { ...how, ...place, by: "setup" }).finally(() => shell.close());
  }
  const reuse = anew ? undefined : execution.service(Reusing).by;
  const wanted = { scope, signal: how.signal, confine: Boolean(how.confine ?? confine) };
  const { exit, kept } = (await reuse?.install(wanted, checkout, run)) ?? {};
  if (!kept) return exit ?? run({ top: checkout.path, cwd: checkout.cwd });
  const distrust = (): void => reuse?.cache.note(kept.folder, { ...kept, isUnusable: true });
  return { code: 0, ms: 0, stdout: "an earlier install was reused", ...exit, distrust };
}
