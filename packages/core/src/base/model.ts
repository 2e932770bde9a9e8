import type { FileGuard } from "./confinement.ts";
import type { Image } from "./images.ts";
import type { Json } from "./json.ts";
import type { Shell } from "./shell.ts";
import type { ToolResult, TranscriptEntry, Verdict } from "./transcript.ts";

/** What the engine needs from an agent and its models. Each folder of `backends` implements it. */
export interface Model {
  /** `reference` is `<provider>/<id>`. Sends no request. */
  lookUp(reference: string): Promise<ModelStatus>;
  /** The reference of the model that the user gets when they name none, if there is one. */
  defaultModel(): Promise<string | undefined>;
  /** The references of other agents that are installed and logged in, for a user who has no credentials. */
  otherAgents?(): Promise<string[]>;

  /** Rejects with the code `unknown-model`, `no-credentials` or `unknown-tool`. Sends no request. */
  open(options: ConversationOptions): Promise<Conversation>;
  /** Closes every conversation that is still open. */
  close(): Promise<void>;
}

export type ModelStatus =
  | { usable: true; priced: boolean; program?: ProgramTraits }
  /** `message` is one line with the cause and the remedy. */
  | { usable: false; code: "unknown-model" | "no-credentials" | "agent-unsupported"; message: string };

/** How an agent that is a program of its own differs from Pi. A run that needs more is refused before it spends. */
export interface ProgramTraits {
  /** Its name, its version and how it is logged in. */
  about: string;
  /** Whether it can have the tools that a profile names. */
  packageTools: boolean;
  /** Its costs are list prices, which a subscription does not charge. */
  listPrices: boolean;
  /** What would give the model a price, if it has none. */
  priceRemedy: string;
}

export interface Profile {
  name: string;
  model: string;
  thinking: string;
  /** Added to the system prompt. */
  instructions: string;
  /** Tools of the user's Pi packages that this profile gets besides the standard ones. */
  tools: readonly string[];
  /** The standard tools that it does not get. */
  without?: readonly string[];
}

export interface ConversationOptions {
  cwd: string;
  /** Set when `cwd` is in a worktree of this checkout. It decides Pi's project trust, and file tools may not write in it. */
  checkout?: string;
  /** The top folder of that worktree, if it is not `cwd`. */
  worktree?: string;
  profile: Profile;
  /** Everything that `save` was given for this conversation before, by any agent. The last is where it stands. */
  entries: readonly TranscriptEntry[];
  /** Runs the agent's commands, so that they end with the run. */
  shell: Pick<Shell, "run">;
  /** Set unless the agent may write anywhere. */
  guard?: FileGuard;
  /** For a command to which the agent gives no limit of its own. The default is 30 minutes. */
  commandTimeoutMs?: number;
  /** The agent may run no command, and write no file. */
  noCommands?: boolean;
  /** Where output that is too long for the model is kept. It need not exist yet. */
  outputDir?: string;
}

export interface Conversation {
  /**
   * Runs the agent until it stops; one at a time. Tool calls that a stop left unanswered get an error result first,
   * but a saved answer that lacks only its verdict is judged, which may end the send without a request.
   * Rejects with the signal's reason after an abort, and with the very error that a hook threw. Either way no further
   * request or tool starts, and the saved entries are a point from which the conversation can go on.
   */
  send(request: SendRequest): Promise<Reply>;
  close(): Promise<void>;
}

export interface SendRequest {
  /** Sent as it is, as one user message. Without it, the agent goes on from the last entry and gets no new message. */
  text?: string;
  /** They go with the turn's prompt. Each send of the turn has them, for an agent whose checkpoints do not keep them. */
  images?: Image[];
  /** In place of `text`: the agent is told that it has not answered, and how to. */
  remind?: boolean;
  /** The name of the typed step or the label of the call. A scripted model may go by it. */
  label?: string;
  /** Set when this send is to end in an answer. */
  respond?: Respond;
  signal: AbortSignal;
  /** Called and awaited before each request that may cost money, retries and compaction included. */
  beforeRequest(): void | Promise<void>;
  /** Called before each request of the agent. Each becomes a user message that carries its id, and is saved at once. */
  steers?(): { id: string; text: string }[];
  /** Called for each tool result before it is saved. If it gives a count, the agent is told that it is in a loop. */
  repeated?(result: ToolResult): number | undefined;
  /** Called for each new entry, in order, before the next request or tool starts. `usage` is what the entry cost. */
  save(entry: TranscriptEntry, usage?: Usage): void;
  /** Called when a tool starts, with a short description such as `bash npm test`. */
  onTool?(description: string): void;
}

export interface Respond {
  /** A JSON Schema. */
  schema: Json;
  /** The verdict is saved with the answer's result, and a rejection reaches the model as an error. */
  judge(answer: unknown): Verdict;
}

/** How this send ended, never an earlier one. */
export type Reply =
  /** The model ended its reply, or a verdict ended the send. */
  { stop: "end"; text: string } | { stop: "length" } | ProviderFailure;

/** A provider error that outlasted the retries. Unless it has one of the three marks, only this request is at fault. */
export interface ProviderFailure {
  stop: "error";
  message: string;
  /** A rate limit, a quota or an empty balance. */
  exhausted: boolean;
  /** An overload or an outage, of the provider or of the network. */
  unavailable?: boolean;
  /** The credentials are refused, or do not give access to the model. */
  unauthorized?: boolean;
  /** What mends refused credentials, if they are not Pi's. */
  remedy?: string;

  /** How long the provider says that it will last. */
  retryAfterMs?: number;
}

/** What one model request used. */
export interface Usage {
  model: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** In US dollars, or `null` when the model has no known price. */
  cost: number | null;
  /** The request failed before the model said anything. */
  refused?: true;
}
