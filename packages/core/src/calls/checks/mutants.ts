// Tries small faults in a fresh checkout, one after another, and sees whether the tests notice.
import { lstatSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Mutants } from "../../base/result.ts";
import type { Scope } from "../../engine/scope.ts";
import { plainWorkspace, type RunWorktree } from "../../engine/workspace.ts";
import type { Mutant } from "../../proof/mutants.ts";
import { withFreshCheckout } from "../../workspace/fresh-checkout.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import type { Exit } from "./command.ts";
import { installInto } from "./install.ts";
import { inTurn } from "./try.ts";

export interface Trial {
  scope: Scope;
  signal: AbortSignal;
  commit: string;
  /** The command for the change's own tests, if it has any, and the whole check with the time that it took. */
  own?: string;
  check: string;
  checkMs: number;
  max: number;
  budgetMs: number;
}

type Outcome = "survived" | "does not build" | { caughtBy: string };

/** A mutant that takes this much longer than the sound code is in a loop. */
const patience = (ms: number): number => 3 * ms + 5000;

export async function tryMutants(all: Mutant[], trial: Trial): Promise<Mutants> {
  const { scope, signal, commit, own, check, checkMs, max, budgetMs } = trial;
  const { clock, settings, host } = scope.execution;
  const [ends, outcomes] = [clock.now() + budgetMs, new Map<Mutant, Outcome | string>()];
  const summary = (rest: string): Mutants => summarize(all, outcomes, rest);
  if (all.length === 0) return summary("");
  if (!(await host.shell.mayRunUnsafe?.(signal))) return summary("this machine cannot confine their writes");

  return withFreshCheckout(scope, commit, signal, async (fresh) => {
    const { path, cwd, repository } = fresh;
    if (settings.install && (await installInto(scope, fresh, { signal })).code) return summary("the install failed");
    const worktree = { ...(scope.workspace.worktree as RunWorktree), repository, path };
    const inside = { ...scope, workspace: plainWorkspace(cwd, worktree) };
    const checkout = guardedCheckout(scope, { path }, signal);
    let isUsed = false;
    async function run(command: string, timeoutMs: number, mutant?: Mutant): Promise<Exit> {
      if (isUsed) await checkout.reset(commit);
      isUsed = true;
      const file = mutant && join(path, mutant.path);
      if (file && lstatSync(file, { throwIfNoEntry: false })?.isFile()) writeFileSync(file, mutant.make());
      // Python tells a changed file by its size and its second.
      const how = { signal, timeoutMs, env: { PYTHONDONTWRITEBYTECODE: "1" } };
      return inTurn({ scope: inside, command, how, by: "agent" }, false, { top: path, cwd }, settings.setup);
    }

    const sound = own ? await run(own, Math.min(patience(checkMs), budgetMs)) : undefined;
    const steps = [
      ...(own && sound?.code === 0 ? [{ command: own, ms: sound.ms }] : []),
      { command: check, ms: checkMs },
    ];
    for (const { command, ms } of steps) {
      for (const mutant of all.slice(0, max)) {
        if (outcomes.has(mutant) || clock.now() + ms > ends) continue;
        const { code, doesNotBuild, setUpFailed, timedOutAfterMs } = await run(command, patience(ms), mutant);
        if (code === 0 && command === check) outcomes.set(mutant, "survived");
        else if (code !== 0)
          outcomes.set(
            mutant,
            (doesNotBuild || setUpFailed) && !timedOutAfterMs ? "does not build" : { caughtBy: command },
          );
      }
      // Confinement may fail the tests, and so may what a mutant has left behind.
      const caught = [...outcomes].filter(([, outcome]) => typeof outcome === "object" && outcome.caughtBy === command);
      if (caught.length > 0 && (await run(command, patience(ms))).code !== 0)
        for (const [mutant] of caught) outcomes.set(mutant, "the tests also failed there without a mutant");
    }
    for (const mutant of all.slice(max)) outcomes.set(mutant, `the limit is ${max}`);
    return summary("the time was up");
  });
}

function summarize(all: Mutant[], outcomes: Map<Mutant, Outcome | string>, rest: string): Mutants {
  const [untried, files]: [Record<string, number>, Map<string, { tried: number; caught: number }>] = [{}, new Map()];
  const result: Mutants = { tried: 0, caught: 0, survivors: [] };
  for (const mutant of all) {
    const { path, line, change } = mutant;
    const outcome = outcomes.get(mutant) ?? rest;
    if (typeof outcome === "string" && outcome !== "survived") {
      const why = outcome === "does not build" ? "it did not build" : outcome;
      untried[why] = (untried[why] ?? 0) + 1;
      continue;
    }
    files.set(path, files.get(path) ?? { tried: 0, caught: 0 });
    for (const counts of [result, files.get(path) ?? result]) {
      counts.tried++;
      if (outcome !== "survived") counts.caught++;
    }
    if (outcome === "survived") result.survivors.push({ path, line, change });
  }
  result.survivors.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  // One or two may be faults that change nothing.
  const unnoticed = [...files].filter(([, { tried, caught }]) => caught === 0 && (result.caught === 0 || tried > 2));
  return {
    ...result,
    ...(unnoticed.length > 0 && { unnoticed: unnoticed.map(([path]) => path) }),
    ...(Object.keys(untried).length > 0 && {
      untried: Object.entries(untried).map(([why, count]) => ({ count, why })),
    }),
  };
}
