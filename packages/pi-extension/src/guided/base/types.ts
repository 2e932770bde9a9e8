export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export type WorkflowThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh";

/** A tier, which `modelLevels` in `.workflower/config.json` maps to models. */
export type WorkflowModelLevel = "tiny" | "small" | "medium" | "large" | "xl";

export type CommonProvider =
  | "amazon-bedrock"
  | "anthropic"
  | "azure-openai-responses"
  | "github-copilot"
  | "google"
  | "openai"
  | "openai-codex"
  | "openrouter";

/** `provider/model-id`. The bare prefixes are there for editors to suggest. */
export type WorkflowModelReference = `${CommonProvider}/` | (`${string}/${string}` & Record<never, never>);

export type ModelChoice = WorkflowModelReference | WorkflowModelLevel;

/** In a list, the first model that Pi can select wins. */
export type WorkflowModelSetting = ModelChoice | readonly ModelChoice[];

export interface WorkflowStep {
  id: string;
  /** A private command, `/skill:<name>`, a prompt template, or plain instructions. */
  command: string;
  /** Files that the step should write, relative to the flower's folder. */
  outputs?: readonly string[];
  model?: WorkflowModelSetting;
  thinkingLevel?: WorkflowThinkingLevel;
  /** Advance once the agent ends cleanly. Defaults to the workflow's `autoNext`. */
  autoNext?: boolean;
  /** `false` lets the next step see this step's messages. */
  clearOnNext?: boolean;
}

export interface WorkflowDefinition {
  id: string;
  steps: readonly WorkflowStep[];
  /** `false` leaves out the `/wf:<id>` command. */
  userInvocable?: boolean;
  /** `false` refuses handoffs from tools and routers. */
  modelInvocable?: boolean;
  /** `false` lets the first step of a new garden see the conversation so far. */
  clearOnStart?: boolean;
  /** `false` carries on in the same conversation after the last step. */
  clearOnCompletion?: boolean;
  /** `false` keeps this workflow's flowers, and the garden state if it runs last. */
  cleanupOnCompletion?: boolean;
  autoNext?: boolean;
  model?: WorkflowModelSetting;
  thinkingLevel?: WorkflowThinkingLevel;
  /** The outputs that the next flower is told about. Defaults to the latest ones. */
  pollen?: string | readonly string[];
  /** `false` leaves the previous flower's pollen out of the kickoffs. */
  acceptPollen?: boolean;
}

export interface WorkflowerCommandContext {
  workflowId: string;
  /** The name that the user gave this run, which is the garden's. */
  workflowName: string;
  stepId: string;
  gardenName: string;
  cwd: string;
}

export type WorkflowerCommandResult = { kind: "prompt"; content: string } | { kind: "none" };

export interface WorkflowerCommandDefinition {
  /** Without the slash. */
  name: string;
  description?: string;
  handler(args: string, ctx: WorkflowerCommandContext): WorkflowerCommandResult | Promise<WorkflowerCommandResult>;
}

export interface WorkflowerSetupOptions {
  /** `import.meta.url` of any file in the package whose `pi.workflowerSkills` should be loaded. */
  packageUrl?: string;
}

export interface GardenStateEntry {
  value: JsonValue;
  updatedAt: string;
}

export interface WorkflowerFailure {
  ok: false;
  code: string;
  message: string;
}

export interface WorkflowerRuntimeOptions {
  /** Receives a handoff's kickoff prompt, once the running turn has ended. */
  sendUserMessage?: (prompt: string) => unknown;
}

export interface WorkflowerRuntime {
  state: {
    get(key: string): Promise<{ ok: true; key: string; found: boolean; entry?: GardenStateEntry } | WorkflowerFailure>;
    /** `undefined` when the key is unset or no garden is active. Rejects for a bad key or an unreadable file. */
    getValue(key: string): Promise<JsonValue | undefined>;
    set(
      key: string,
      value: JsonValue,
    ): Promise<{ ok: true; key: string; entry: GardenStateEntry; message: string } | WorkflowerFailure>;
    list(): Promise<{ ok: true; values: Record<string, GardenStateEntry>; keys: string[] } | WorkflowerFailure>;
  };
  handoff(workflowId: string): Promise<{ ok: true; message: string } | WorkflowerFailure>;
}
