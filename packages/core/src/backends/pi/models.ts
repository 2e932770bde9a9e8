import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import type { ModelStatus, Usage } from "../../base/model.ts";

type PiModel = NonNullable<ReturnType<ModelRuntime["getModel"]>>;

/** A model's id may have slashes of its own. */
export function findModel(models: ModelRuntime, reference: string): PiModel | undefined {
  const [provider = "", ...id] = reference.split("/");
  return models.getModel(provider, id.join("/"));
}

/** Pi gives a model whose price it does not know a price of zero. */
export function isPriced(model: PiModel | undefined): boolean {
  return model !== undefined && (model.cost.input > 0 || model.cost.output > 0);
}

export function listPrice(models: ModelRuntime, reference: string, used: Omit<Usage, "model" | "cost">): number | null {
  const model = findModel(models, reference);
  if (!model || !isPriced(model)) return null;
  const prompt = used.input + used.cacheRead + used.cacheWrite;
  const tiers = (model.cost.tiers ?? []).toSorted((a, b) => a.inputTokensAbove - b.inputTokensAbove);
  const rates = tiers.findLast(({ inputTokensAbove }) => prompt > inputTokensAbove) ?? model.cost;
  const kinds = ["input", "output", "cacheRead", "cacheWrite"] as const;
  return kinds.reduce((sum, kind) => sum + used[kind] * rates[kind], 0) / 1_000_000;
}

export async function modelStatus(models: ModelRuntime, reference: string): Promise<ModelStatus> {
  const model = findModel(models, reference);
  if (!model) {
    const message = `unknown model ${reference}; name one as <provider>/<id>, from: pi --list-models`;
    return { usable: false, code: "unknown-model", message };
  }
  const { provider } = model;
  if (models.hasConfiguredAuth(provider) || (await models.checkAuth(provider))) {
    return { usable: true, priced: isPriced(model) };
  }
  const key = provider === "anthropic" ? "ANTHROPIC_API_KEY" : `the API key of ${provider} in the environment`;
  const message = `no credentials for ${reference}; start pi and enter /login, or set ${key}`;
  return { usable: false, code: "no-credentials", message };
}
