import { join } from "node:path";
import type {
  AgentSession,
  CreateAgentSessionOptions,
  ExtensionFactory,
  LoadExtensionsResult,
  SessionManager,
  ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { WorkflowError } from "../../base/errors.ts";
import type { ConversationOptions } from "../../base/model.ts";
import { contextFiles } from "./context-files.ts";
import { assertLoaded, grantsFor, restrict } from "./extensions.ts";
import { type Gate, gated } from "./gate.ts";
import type { Installation } from "./installation.ts";
import { findModel, modelStatus } from "./models.ts";
import { createAgentSession, createAgentSessionServices, DefaultResourceLoader, ModelRuntime } from "./sdk.ts";
import { replacedTools } from "./tools.ts";

/** Pi retries and compacts only in a run that a message started. This one starts a run, and is then left out of it. */
export const CONTINUE = { customType: "workflows-continue", content: "", display: false };

interface Parts {
  sessionManager: SessionManager;
  hook: ExtensionFactory;
  respond: ToolDefinition;
  gate: Gate;
}

export async function createSession(
  installation: Installation,
  options: ConversationOptions,
  parts: Parts,
): Promise<AgentSession> {
  // The project's `.pi` folder is at its top, also when the agent works further down.
  const { cwd, worktree: top = cwd, profile } = options;
  const { agentDir } = installation;
  // Given no model, Pi would silently run the user's default one.
  const status = await modelStatus(installation.models, profile.model);
  if (!status.usable) throw new WorkflowError(status.code, status.message);

  const grants = grantsFor(installation.extensions, profile, profile.model.split("/")[0] ?? "");
  const settingsManager = installation.settings();
  const resourceLoaderOptions = {
    noExtensions: true,
    noThemes: true,
    noPromptTemplates: true,
    noContextFiles: true,
    agentsFilesOverride: () => ({ agentsFiles: contextFiles(options, agentDir) }),
    additionalExtensionPaths: grants.map(({ extension }) => extension.path),
    additionalSkillPaths: installation.skillPaths,
    extensionFactories: [parts.hook],
    extensionsOverride: (loaded: LoadExtensionsResult) => ({
      ...loaded,
      extensions: loaded.extensions.map((extension) => {
        const grant = grants.find((each) => each.extension.path === extension.path);
        return grant ? restrict(extension, grant) : extension;
      }),
    }),
  };

  let { models } = installation;
  let resourceLoader: CreateAgentSessionOptions["resourceLoader"];
  if (grants.some(({ extension }) => extension.providers.length > 0)) {
    // A provider shares state with the copy of its extension that hears this session's events, so it cannot be shared.
    models = await copyModels(installation);
    const services = { cwd: top, agentDir, settingsManager, modelRuntime: models, resourceLoaderOptions };
    ({ resourceLoader } = await createAgentSessionServices(services));
  } else {
    resourceLoader = new DefaultResourceLoader({ cwd: top, agentDir, settingsManager, ...resourceLoaderOptions });
    await resourceLoader.reload();
  }
  assertLoaded(resourceLoader.getExtensions(), []);

  const { session } = await createAgentSession({
    cwd,
    agentDir,
    settingsManager,
    resourceLoader,
    sessionManager: parts.sessionManager,
    modelRuntime: gated(models, installation.network, parts.gate),
    model: findModel(models, profile.model) ?? findModel(installation.models, profile.model),
    thinkingLevel: profile.thinking as CreateAgentSessionOptions["thinkingLevel"],
    customTools: [...replacedTools(options, settingsManager), parts.respond],
  });
  const { agent } = session;
  // Pi appends the results of a parallel batch only once all of it has ended.
  agent.toolExecution = "sequential";
  const prompt = agent.prompt.bind(agent);
  agent.prompt = ((messages: AgentSession["messages"]) =>
    prompt(
      messages.filter((each) => each.role !== "custom" || each.customType !== CONTINUE.customType),
    )) as typeof prompt;
  return session;
}

async function copyModels({ agentDir, models }: Installation): Promise<ModelRuntime> {
  const paths = { authPath: join(agentDir, "auth.json"), modelsPath: join(agentDir, "models.json") };
  const copy = await ModelRuntime.create({ ...paths, refreshOnCreate: false });
  for (const id of models.getRegisteredProviderIds()) {
    const native = models.getRegisteredNativeProvider(id);
    const config = models.getRegisteredProviderConfig(id);
    if (native) copy.registerNativeProvider(native);
    else if (config) copy.registerProvider(id, config);
  }
  return copy;
}
