import { WorkflowError } from "../../base/errors.ts";
import type { Model } from "../../base/model.ts";

/** For the checks before a run is queued. A misspelt model is refused, but credentials are each worker's matter. */
export function workersModel(cwd: string, warn: (message: string) => void): Model {
  let pi: Promise<Model> | undefined;
  return {
    async lookUp(reference) {
      pi ??= import("../../backends/pi/index.ts").then(({ createPiModel }) => createPiModel({ cwd, warn }));
      const status = await (await pi).lookUp(reference);
      return !status.usable && status.code === "no-credentials" ? { usable: true, priced: true } : status;
    },
    defaultModel: async () => undefined,
    open: () => Promise.reject(new WorkflowError("cannot-queue", "only a worker takes the turns of a queued run")),
    async close() {
      await (await pi?.catch(() => undefined))?.close();
    },
  };
}
