import type { Installation } from "./installation.ts";
import { createAgentSession, DefaultResourceLoader, resolveModelScopeWithDiagnostics, SessionManager } from "./sdk.ts";

/** The model with which Pi's own command would start. */
export async function defaultModel(installation: Installation, cwd: string): Promise<string | undefined> {
  const { agentDir, models: modelRuntime } = installation;
  const settingsManager = installation.settings();
  // Pi's order of providers is not exported, but a session that is given no model follows it.
  const { session } = await createAgentSession({
    cwd,
    agentDir,
    modelRuntime,
    settingsManager,
    resourceLoader: new DefaultResourceLoader({ cwd, agentDir, settingsManager }),
    sessionManager: SessionManager.inMemory(cwd),
  });
  const { model } = session;
  session.dispose();
  if (!model || !modelRuntime.hasConfiguredAuth(model.provider)) return undefined;

  const { scopedModels } = await resolveModelScopeWithDiagnostics(
    settingsManager.getEnabledModels() ?? [],
    modelRuntime,
  );
  const enabled = scopedModels.map((scoped) => `${scoped.model.provider}/${scoped.model.id}`);
  const saved = `${settingsManager.getDefaultProvider()}/${settingsManager.getDefaultModel()}`;
  return enabled.includes(saved) ? saved : (enabled[0] ?? `${model.provider}/${model.id}`);
}
