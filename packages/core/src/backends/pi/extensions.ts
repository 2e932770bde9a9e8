import type { AgentSessionRuntimeDiagnostic, Extension, LoadExtensionsResult } from "@earendil-works/pi-coding-agent";
import { WorkflowError } from "../../base/errors.ts";
import type { Profile } from "../../base/model.ts";
import type { ExtensionFile } from "./packages.ts";
import { STANDARD_TOOLS } from "./tools.ts";

/** An extension, with what it registered while it loaded. */
export interface KnownExtension extends ExtensionFile {
  tools: string[];
  providers: string[];
  /** Whether its providers may depend on a session. Those that do not are shared, which saves 2 MB a conversation. */
  needsSession: boolean;
}

/** An extension that takes part in a conversation. With no tools, it is there for its provider. */
export interface Grant {
  extension: KnownExtension;
  tools: "all" | string[];
}

/** What a provider needs to set itself up, shape its requests, and word its errors so that Pi knows them. */
const PROVIDER_EVENTS = new Set([
  "session_start",
  "session_shutdown",
  "before_provider_request",
  "before_provider_headers",
  "after_provider_response",
  "provider_stream_event",
  "message_end",
]);

/** Call it before Pi takes the pending providers, since they alone tell which extension they came from. */
export function survey({ extensions, runtime }: LoadExtensionsResult, files: ExtensionFile[]): KnownExtension[] {
  const providers = [
    ...runtime.pendingProviderRegistrations.map((each) => ({ ...each, id: each.name })),
    ...runtime.pendingNativeProviderRegistrations.map((each) => ({ ...each, id: each.provider.id })),
    ...runtime.pendingVirtualModelRegistrations.map((each) => ({ ...each, id: each.definition.provider })),
  ];
  return extensions.map(({ path, tools, handlers }) => ({
    packageNames: [],
    durable: false,
    // Pi may load a folder through a file in it.
    ...files.find((file) => `${path}/`.startsWith(`${file.path}/`)),
    path,
    tools: [...tools.keys()],
    providers: providers.filter(({ extensionPath }) => extensionPath === path).map(({ id }) => id),
    needsSession:
      handlers.size > 0 || runtime.pendingVirtualModelRegistrations.some((each) => each.extensionPath === path),
  }));
}

export function assertLoaded(loaded: LoadExtensionsResult, diagnostics: AgentSessionRuntimeDiagnostic[]): void {
  // An error about an extension that did load is a clash of names, which the order of loading settles.
  const failure = loaded.errors.find(({ path }) => !loaded.extensions.some((extension) => extension.path === path));
  const problem = failure
    ? `the Pi extension ${failure.path} does not load: ${failure.error.replace("Failed to load extension: ", "")}`
    : diagnostics.find(({ type }) => type === "error")?.message;
  if (problem)
    // Error extension-failed: A Pi extension did not load.
    throw new WorkflowError("extension-failed", `${problem.trim()}\nrepair it, or turn it off with: pi config`);
}

export function grantsFor(extensions: KnownExtension[], profile: Profile, provider: string): Grant[] {
  const offered = new Set(extensions.flatMap(({ tools, packageNames }) => [...packageNames, ...tools]));
  const named = profile.tools.filter((name) => !STANDARD_TOOLS.includes(name));
  const unknown = named.find((name) => !offered.has(name));
  if (unknown !== undefined) {
    // Error unknown-tool: A profile names a tool that its agent lacks.
    throw new WorkflowError(
      "unknown-tool",
      `the profile ${profile.name} names "${unknown}" in tools, but Pi has no such tool or package; ` +
        (offered.size > 0 ? `install it, or choose from: ${[...offered].join(", ")}` : "install it with: pi install"),
    );
  }
  return extensions.flatMap((extension): Grant[] => {
    const whole = extension.durable || extension.packageNames.some((name) => named.includes(name));
    const tools = whole ? "all" : extension.tools.filter((name) => named.includes(name));
    const serves = extension.needsSession && extension.providers.includes(provider);
    return whole || tools.length > 0 || serves ? [{ extension, tools }] : [];
  });
}

/** Pi gets a copy of an extension that is not granted whole, so that what it registers later stays out of reach too. */
export function restrict(extension: Extension, { tools }: Grant): Extension {
  // An `input` handler could rewrite or swallow a prompt.
  extension.handlers.delete("input");
  if (tools === "all") return extension;
  return {
    ...extension,
    tools: new Map([...extension.tools].filter(([name]) => tools.includes(name))),
    handlers: new Map([...extension.handlers].filter(([event]) => tools.length > 0 || PROVIDER_EVENTS.has(event))),
  };
}
