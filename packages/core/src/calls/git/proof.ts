// What a change's lines say about its tests.
import { LIMITS } from "../../base/limits.ts";
import { weakenings } from "../../proof/weakenings.ts";
import { tryMutants } from "../checks/mutants.ts";
import { type Operation, onCheckout } from "./operation.ts";

/** By script. Its later call ends its earlier one, whose round is over by then. */
class Mutating {
  readonly trials = new Map<number, AbortController>();
}

export const PROOF: Record<"weakenings" | "mutants", Operation> = {
  weakenings: onCheckout({ needs: ["from", "to", "paths"] }, async (checkout, given) =>
    weakenings(await checkout.changedLines(given), given.paths),
  ),
  mutants: onCheckout(
    {
      needs: ["from", "to", "paths"],
      may: ["command", "own", "max"],
      incidental: ["checkMs", "timeoutMs"],
      isLong: true,
    },
    async (checkout, given, { scope, signal: outer }) => {
      const [{ trials }, controller] = [scope.execution.service(Mutating), new AbortController()];
      trials.get(scope.id)?.abort();
      trials.set(scope.id, controller);
      const { to, paths, command: check, own, max = 20, checkMs = 0, timeoutMs: budgetMs = 300_000 } = given;
      if (paths.length === 0 || !check) return null;
      const { mutantsOf } = await import("../../proof/mutants.ts");
      const files = (await checkout.changedLines(given)).filter(({ path }) => paths.includes(path));
      const all = await mutantsOf(files, (path) => checkout.read(to, path, LIMITS.scriptBytes));
      const signal = AbortSignal.any([outer, controller.signal]);
      return tryMutants(all, { scope, signal, commit: to, own, check, checkMs, max, budgetMs }).catch((error) =>
        controller.signal.aborted && !outer.aborted ? null : Promise.reject(error),
      );
    },
  ),
};
