import { describeError } from "../../base/errors.ts";
import type { Settings } from "../../journal/entries.ts";
import type { SavedInputs } from "../../journal/saved-inputs.ts";
import { Models } from "../../sessions/models.ts";
import { type Diagnosis, diagnose } from "./diagnosis.ts";

/** One diagnosis for each model or problem, with the profiles that have it. The choice is the one that a run makes. */
export async function diagnoseModels(inputs: SavedInputs, settings: Settings, cwd: string): Promise<Diagnosis[]> {
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const create = async (): ReturnType<Models["load"]> =>
    (await import("../../backends/agents.ts")).createAgents({ cwd, warn });
  const models = new Models(settings, create, warn);
  const found = new Map<string, Diagnosis & { profiles: string[] }>();
  try {
    for (const [profile, { foreign }] of Object.entries(inputs.profiles)) {
      if (foreign) continue;
      const diagnosis = await diagnose("model", async () => {
        await models.check(inputs, [profile]);
        const { model } = await models.profile(inputs, profile);
        const status = await (await models.load()).lookUp(model);
        return status.usable && status.program
          ? `${model} runs on ${status.program.about}`
          : `${model} has credentials`;
      });
      const { message } = diagnosis;
      found.set(message, { ...diagnosis, profiles: [...(found.get(message)?.profiles ?? []), profile] });
    }
  } finally {
    await models.close().catch((error: unknown) => warn(describeError(error).message));
  }
  return [
    ...[...found.values()].map(({ profiles, ...one }) =>
      found.size === 1 ? one : { ...one, message: `for ${profiles.join(", ")}: ${one.message}` },
    ),
    ...[...warnings].map((message): Diagnosis => ({ name: "model", status: "warning", message })),
  ];
}
