import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { GuidedError, toFailure } from "../base/errors.ts";
import type { WorkflowerFailure, WorkflowerRuntime, WorkflowerRuntimeOptions } from "../base/types.ts";
import { getEntry, readState, setEntry } from "../files/garden-state.ts";
import { guides } from "./guide.ts";
import { gardenerFor } from "./stage.ts";

/** Garden state and handoffs for one command or tool call. Make a new one each time, from that call's `ctx`. */
export function createWorkflowerRuntime(
  _pi: ExtensionAPI,
  ctx: ExtensionContext,
  options: WorkflowerRuntimeOptions = {},
): WorkflowerRuntime {
  const gardener = gardenerFor(ctx);
  const { layout } = gardener;
  const garden = (): string => gardener.requireActive().gardenName;
  return {
    state: {
      get: (key) =>
        attempt(() => {
          const entry = getEntry(layout, garden(), key);
          return entry ? { key, found: true, entry } : { key, found: false };
        }),
      getValue: async (key) => (gardener.active() ? getEntry(layout, garden(), key)?.value : undefined),
      set: (key, value) =>
        attempt(() => ({ key, entry: setEntry(layout, garden(), key, value), message: `Set ${key}.` })),
      list: () =>
        attempt(() => {
          const { values } = readState(layout, garden());
          return { values, keys: Object.keys(values).sort() };
        }),
    },
    handoff: (workflowId) =>
      attempt(async () => {
        const guide = guides().get(gardener.session.sessionId);
        if (guide) return { message: await guide.handOff(ctx, workflowId, options) };
        throw new GuidedError("not-set-up", "Guided workflows are not set up. Call setupWorkflower(pi) on load.");
      }),
  };
}

async function attempt<T>(work: () => T | Promise<T>): Promise<({ ok: true } & T) | WorkflowerFailure> {
  try {
    return { ok: true, ...(await work()) };
  } catch (error) {
    return toFailure(error);
  }
}

export async function orThrow<T extends { ok: true }>(pending: Promise<T | WorkflowerFailure>): Promise<T> {
  const result = await pending;
  if (result.ok) return result;
  throw new GuidedError(result.code, result.message);
}
