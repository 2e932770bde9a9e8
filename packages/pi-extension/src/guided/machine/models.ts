import type { WorkflowDefinition, WorkflowModelLevel, WorkflowStep, WorkflowThinkingLevel } from "../base/types.ts";
import type { RuntimeDefaults } from "./moves.ts";

export const MODEL_REFERENCE: RegExp = /^[^/\s]+\/\S.*$/;
export const MODEL_LEVELS: readonly WorkflowModelLevel[] = ["tiny", "small", "medium", "large", "xl"];
export const THINKING_LEVELS: readonly WorkflowThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh"];

export type ModelLevels = Partial<Record<string, string | string[]>>;

export interface ModelConfig {
  modelLevels?: ModelLevels;
  fallbackStrategy?: "down" | "up" | "default";
  /** A model or a tier. */
  defaultModel?: string;
}

/** The models of each tier. One that the config leaves empty gets those that its strategy leads to, if any. */
export function withFallbacks({ modelLevels = {}, fallbackStrategy, defaultModel }: ModelConfig): ModelLevels {
  const modelsOf = (name: string): string[] => (name.includes("/") ? [name] : [modelLevels[name] ?? []].flat());
  const others = (at: number): string[] => {
    if (fallbackStrategy === "down") return MODEL_LEVELS.slice(0, at).reverse();
    if (fallbackStrategy === "up") return MODEL_LEVELS.slice(at + 1);
    return fallbackStrategy === "default" && defaultModel ? [defaultModel] : [];
  };
  return Object.fromEntries(
    MODEL_LEVELS.map((tier, at) => [tier, [tier, ...others(at)].map(modelsOf).find(({ length }) => length > 0)]),
  );
}

export interface ModelPlan {
  /** The models that the author asked for, best first. */
  wanted: string[];
  /** Tried when none of those can be selected. */
  fallback?: string;
  thinkingLevel?: WorkflowThinkingLevel;
}

/** `levels` is called only for a tier, so a broken config file does not stop workflows that have no use for it. */
export function planModel(
  workflow: WorkflowDefinition,
  step: WorkflowStep,
  defaults: RuntimeDefaults | undefined,
  levels: () => ModelLevels,
): ModelPlan {
  const settings = [step.model, workflow.model].map((setting) => [setting ?? []].flat()).filter(({ length }) => length);
  const models = settings.map((choices) => choices.flatMap((it) => (it.includes("/") ? it : (levels()[it] ?? []))));
  const thinkingLevel = step.thinkingLevel ?? workflow.thinkingLevel ?? defaults?.thinkingLevel;
  const unmappedTier = models[0]?.length === 0;
  if (unmappedTier) return { wanted: [], thinkingLevel };
  return { wanted: [...new Set(models.flat())], fallback: defaults?.model, thinkingLevel };
}
