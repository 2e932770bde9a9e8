import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { sessionTrust } from "../../catalog/pi-trust.ts";
import { assertLoaded, type KnownExtension, survey } from "./extensions.ts";
import { findPackages } from "./packages.ts";
import { createNetwork, type Network } from "./scope.ts";
import {
  createAgentSessionServices,
  ExtensionRunner,
  getAgentDir,
  ModelRegistry,
  ProjectTrustStore,
  SessionManager,
  SettingsManager,
} from "./sdk.ts";

/** The user's Pi as it is set up for one checkout. All conversations about that checkout share it. */
export interface Installation {
  agentDir: string;
  models: ModelRuntime;
  extensions: KnownExtension[];
  /** The skills that packages bring. */
  skillPaths: string[];
  network: Network;
  /** A copy that names no packages, so that Pi has nothing to install, and that is never written back. */
  settings(): SettingsManager;
  warn(message: string): void;
  close(): Promise<void>;
}

/**
 * Settings and extensions come from the checkout, not from a worktree: the checkout is what the user trusted, it holds
 * the project's installed packages, and the agent cannot edit it.
 */
export async function loadInstallation(checkout: string, warn: (message: string) => void): Promise<Installation> {
  const agentDir = getAgentDir();
  const stored = storedSettings(checkout, agentDir);
  for (const { scope, path = `Pi's ${scope} settings`, error } of stored.drainErrors()) {
    warn(`ignoring ${path}: ${error.message}`);
  }
  const settings = (): SettingsManager => detach(stored);
  const packages = await findPackages({ cwd: checkout, agentDir, settingsManager: stored }, warn);
  const network = createNetwork({
    idleTimeoutMs: stored.getHttpIdleTimeoutMs(),
    proxy: stored.getGlobalSettings().httpProxy?.trim(),
  });

  let extensions: KnownExtension[] = [];
  const { modelRuntime, resourceLoader, diagnostics } = await network
    .run(() =>
      createAgentSessionServices({
        cwd: checkout,
        agentDir,
        settingsManager: settings(),
        resourceLoaderOptions: {
          noExtensions: true,
          noSkills: true,
          noThemes: true,
          noPromptTemplates: true,
          noContextFiles: true,
          additionalExtensionPaths: packages.extensions.map(({ path }) => path),
          extensionsOverride(loaded) {
            extensions = survey(loaded, packages.extensions);
            return loaded;
          },
        },
      }),
    )
    .catch(async (error) => {
      await network.close();
      throw error;
    });
  const loaded = resourceLoader.getExtensions();

  async function close(): Promise<void> {
    // A provider or a tool may have started something while it loaded. These copies never had a session, so they may
    // well throw here, and nobody listens. Any other extension stays out of it: some commit the user's files on exit.
    const started = loaded.extensions.filter(({ path }) =>
      extensions.some((known) => known.path === path && (known.durable || known.providers.length > 0)),
    );
    const registry = new ModelRegistry(modelRuntime);
    const runner = new ExtensionRunner(started, loaded.runtime, checkout, SessionManager.inMemory(checkout), registry);
    await network.run(() => runner.emit({ type: "session_shutdown", reason: "quit" }));
    await modelRuntime.settleCredentialWrites();
    await network.close();
  }

  try {
    assertLoaded(loaded, diagnostics);
  } catch (error) {
    await close();
    throw error;
  }
  for (const { message } of diagnostics) warn(message);
  return { agentDir, models: modelRuntime, extensions, skillPaths: packages.skills, network, settings, warn, close };
}

/** Unless it is told otherwise, the SDK trusts every project, even one that the user turned down. */
function storedSettings(checkout: string, agentDir: string): SettingsManager {
  const own = SettingsManager.create(checkout, agentDir, { projectTrusted: false });
  const trusted =
    sessionTrust(checkout) ??
    new ProjectTrustStore(agentDir).get(checkout) ??
    own.getDefaultProjectTrust() === "always";
  return trusted ? SettingsManager.create(checkout, agentDir, { projectTrusted: true }) : own;
}

function detach(stored: SettingsManager): SettingsManager {
  const forced = { packages: [], defaultTools: undefined, cacheWarming: "off" };
  const scopes = { global: stored.getGlobalSettings(), project: stored.getProjectSettings() };
  return SettingsManager.fromStorage(
    { withLock: (scope, update) => void update(JSON.stringify({ ...scopes[scope], ...forced })) },
    { projectTrusted: stored.isProjectTrusted() },
  );
}
