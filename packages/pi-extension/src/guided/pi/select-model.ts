import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { ModelPlan } from "../machine/models.ts";
import type { RuntimeDefaults } from "../machine/moves.ts";
import { tell } from "./display.ts";
import { keepingSavedDefaults } from "./saved-settings.ts";

export function currentDefaults(pi: ExtensionAPI, ctx: ExtensionContext): RuntimeDefaults {
  return { model: currentModel(ctx), thinkingLevel: pi.getThinkingLevel() };
}

export function selectModel(pi: ExtensionAPI, ctx: ExtensionContext, plan: ModelPlan): Promise<void> {
  return keepingSavedDefaults(async () => {
    if (!(await selectFirst(pi, ctx, plan.wanted))) {
      if (plan.fallback) await selectFirst(pi, ctx, [plan.fallback]);
      const using = currentModel(ctx) ?? "no model";
      if (plan.wanted.length > 0)
        tell(ctx, `Using ${using}: Pi does not know, or has no credentials for, ${plan.wanted.join(", ")}.`, "warning");
    }
    if (plan.thinkingLevel && plan.thinkingLevel !== pi.getThinkingLevel()) pi.setThinkingLevel(plan.thinkingLevel);
  });
}

async function selectFirst(pi: ExtensionAPI, ctx: ExtensionContext, references: string[]): Promise<boolean> {
  for (const reference of references) {
    if (reference === currentModel(ctx)) return true;
    const [provider = "", ...id] = reference.split("/");
    const model = ctx.modelRegistry.find(provider, id.join("/"));
    if (model && (await pi.setModel(model).catch(() => false))) return true;
  }
  return false;
}

function currentModel({ model }: ExtensionContext): string | undefined {
  return model && `${model.provider}/${model.id}`;
}
