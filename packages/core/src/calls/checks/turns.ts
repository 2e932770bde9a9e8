import type { Execution } from "../../engine/execution.ts";
import type { Scope } from "../../engine/scope.ts";
import { Slots } from "../../engine/slots.ts";
import { Reusing } from "../../workspace/reuse/reuse.ts";

/** Starts an attempt's checks. Some projects' checks get in each other's way, as in a shared database. */
export class Turns {
  /** From when on each runs alone. */
  areTaken = false;
  /** Keeps their order while one of them waits to be alone. */
  readonly #line = new Slots(1);
  readonly #execution: Execution;

  constructor(execution: Execution) {
    this.#execution = execution;
  }

  /** `action` gets the check's slot number. The test kits run no real check, and have none. */
  async run<T extends object>(
    scope: Scope,
    { signal, alone }: { signal: AbortSignal; alone: boolean },
    action: (slot?: number) => Promise<T>,
  ): Promise<T & { hadCompany?: boolean }> {
    const { slots } = this.#execution.service(Reusing).by ?? {};
    const check = await this.#line.use(signal, async () => slots?.begin(scope, signal, alone || this.areTaken));
    try {
      return { ...(await action(check?.slot)), hadCompany: check?.hadCompany() };
    } finally {
      check?.release();
    }
  }
}
