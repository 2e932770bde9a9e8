import { WorkflowError } from "../../base/errors.ts";
import type { Model } from "../../base/model.ts";

/** For the checks before a run is queued. A misspelt model is refused, but credentials and programs are each worker's matter. */
export function workersModel(cwd: string, warn: (message: string) => void): Model {
  let agents: Promise<Model> | undefined;
  return {
    async lookUp(reference) {
      agents ??= import("../../backends/agents.ts").then(({ createAgents }) => createAgents({ cwd, warn }));
      const status = await (await agents).lookUp(reference);
      return !status.usable && status.code !== "unknown-model" ? { usable: true, priced: true } : status;
    },

    defaultModel: async () => undefined,
    open: () => Promise.reject(new WorkflowError("cannot-queue", "only a worker takes the turns of a queued run")),
    async close() {
      await (await agents?.catch(() => undefined))?.close();
    },
  };
}
