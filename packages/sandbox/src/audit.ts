import { stackOverflow } from "./base/failures.ts";
import type { Input, Thrown } from "./base/protocol.ts";
import type { Runner } from "./runner/runner.ts";

export interface Findings {
  /** The first failure that nothing handled. */
  unhandled?: Thrown;
  unawaited: number[];
}

/**
 * QuickJS does not tell of unhandled rejections, and following every promise would slow every script. So a script that
 * ends with a failed or an open call is replayed once, on a runner that does follow them.
 * A replay that goes another way than the run did finds nothing, since a false alarm would fail a good run.
 */
export async function audit(runner: Runner, inputs: string[], calls: number, open: number[]): Promise<Findings> {
  let made = 0;
  for (const [index, input] of inputs.entries()) {
    const { requests, end } = await runner.send(input);
    for (const request of requests) made = request.id ?? made;
    const asBefore =
      index < inputs.length - 1 ? !end : made === calls && (end?.kind === "returned" || end?.kind === "stuck");
    if (!asBefore) return { unawaited: [] };
  }
  const [unhandled] = await unhandledSoFar(runner);
  if (unhandled || open.length === 0) return { unhandled, unawaited: [] };

  // Nothing waits for an open call if nothing would handle its failure.
  for (const id of open) {
    const { end } = await runner.send(JSON.stringify(["reject", id, { message: "" }] satisfies Input));
    if (end?.kind !== "audited") return { unawaited: [] };
  }
  const lost = new Set((await unhandledSoFar(runner)).map((thrown) => thrown.call));
  return { unawaited: open.filter((id) => lost.has(id)) };
}

async function unhandledSoFar(runner: Runner): Promise<Thrown[]> {
  const { end } = await runner.send(JSON.stringify(["audit"] satisfies Input));
  // Following promises takes stack, so an overflow may be the audit's own doing.
  return end?.kind === "audited" ? end.unhandled.filter(({ code }) => code !== stackOverflow.code) : [];
}
