// Pi's own command runs from a bundle of the SDK, which loads in half the time that the package's entry takes. The
// bundle is no declared export, so the entry stands in where it is absent.
import { existsSync } from "node:fs";
import type * as Pi from "@earendil-works/pi-coding-agent";

const entry = import.meta.resolve("@earendil-works/pi-coding-agent");
const bundle = new URL("bundle/index.js", entry);
const sdk: typeof Pi = await import(existsSync(bundle) ? bundle.href : entry);

export const createAgentSession: typeof Pi.createAgentSession = sdk.createAgentSession;
export const createAgentSessionServices: typeof Pi.createAgentSessionServices = sdk.createAgentSessionServices;
export const createBashToolDefinition: typeof Pi.createBashToolDefinition = sdk.createBashToolDefinition;
export const createEditToolDefinition: typeof Pi.createEditToolDefinition = sdk.createEditToolDefinition;
export const createFindToolDefinition: typeof Pi.createFindToolDefinition = sdk.createFindToolDefinition;
export const createGrepToolDefinition: typeof Pi.createGrepToolDefinition = sdk.createGrepToolDefinition;
export const createLsToolDefinition: typeof Pi.createLsToolDefinition = sdk.createLsToolDefinition;
export const createReadToolDefinition: typeof Pi.createReadToolDefinition = sdk.createReadToolDefinition;
export const createWriteToolDefinition: typeof Pi.createWriteToolDefinition = sdk.createWriteToolDefinition;
export const DefaultPackageManager: typeof Pi.DefaultPackageManager = sdk.DefaultPackageManager;
export const DefaultResourceLoader: typeof Pi.DefaultResourceLoader = sdk.DefaultResourceLoader;
export const defineTool: typeof Pi.defineTool = sdk.defineTool;
export const detectSupportedImageMimeTypeFromFile: typeof Pi.detectSupportedImageMimeTypeFromFile =
  sdk.detectSupportedImageMimeTypeFromFile;
export const ExtensionRunner: typeof Pi.ExtensionRunner = sdk.ExtensionRunner;
export const getAgentDir: typeof Pi.getAgentDir = sdk.getAgentDir;
export const getShellConfig: typeof Pi.getShellConfig = sdk.getShellConfig;
export const loadProjectContextFiles: typeof Pi.loadProjectContextFiles = sdk.loadProjectContextFiles;
export const ModelRegistry: typeof Pi.ModelRegistry = sdk.ModelRegistry;
export const ModelRuntime: typeof Pi.ModelRuntime = sdk.ModelRuntime;
export const ProjectTrustStore: typeof Pi.ProjectTrustStore = sdk.ProjectTrustStore;
export const resolveModelScopeWithDiagnostics: typeof Pi.resolveModelScopeWithDiagnostics =
  sdk.resolveModelScopeWithDiagnostics;
export const SessionManager: typeof Pi.SessionManager = sdk.SessionManager;
export const SettingsManager: typeof Pi.SettingsManager = sdk.SettingsManager;
export const truncateHead: typeof Pi.truncateHead = sdk.truncateHead;
export const truncateLine: typeof Pi.truncateLine = sdk.truncateLine;
export const truncateTail: typeof Pi.truncateTail = sdk.truncateTail;

export type ModelRuntime = Pi.ModelRuntime;
export type SessionManager = Pi.SessionManager;
export type SettingsManager = Pi.SettingsManager;
