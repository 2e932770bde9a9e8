// An agent that is a program of its own has the login, the system prompt and the requests. It runs outside the project
// and with its own tools off, and asks us for each tool's result. So its commands and files pass the same guards as
// Pi's, its login stays out of their reach, and its next request waits until we let it go.
import type { Image } from "../../base/images.ts";
import type { Json } from "../../base/json.ts";
import type { ModelStatus, ProviderFailure, Usage } from "../../base/model.ts";
import type { Shell } from "../../base/shell.ts";
import type { ModelReply, ToolResult } from "../../base/transcript.ts";
import type { LentTool, ToolOutput } from "../shared/lent-tool.ts";
import type { Past } from "./history.ts";

export type Tokens = Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite">;

export interface Host {
  /** Starts the program, unconfined. */
  shell: Shell;
  /** A folder that no agent can write. It need not exist yet. */
  folder: string;
  /** The list price of a request to one of Pi's models, if it has one. */
  price(reference: string, tokens: Tokens): number | null;
}

/** Neither method sends a request. `model` is the part of the reference after the slash. */
export interface Program {
  lookUp(model: string, host: Host): Promise<ModelStatus>;
  start(options: SessionOptions, host: Host): Promise<Session>;
}

export interface SessionOptions {
  model: string;
  thinking: string;
  instructions: string;
  tools: Pick<LentTool, "name" | "description" | "parameters">[];
  past: Past[];
  signal: AbortSignal;
}

/** One process with one conversation in its memory. The journal alone keeps it, so a session can end at any time. */
export interface Session {
  readonly alive: boolean;
  /** Whether it waits for us before its next request, and so can be told something. */
  readonly waits: boolean;
  /** Delivers the news, and gives what the next request brings. Nothing follows a failure or a reply that was cut off. */
  next(news: News, aside: Aside): Promise<Step>;
  close(): Promise<void>;
}

export interface News {
  /** For the calls of the last reply, by their ids. */
  results: Map<string, ToolOutput & Pick<ToolResult, "isError">>;
  texts: string[];
  images?: Image[];
}

/** Saves what happens between two replies. */
export interface Aside {
  /** The program has put this in the place of what came before. `null` stands for a summary that it does not show. */
  compacted(summary: Json): void;
  spent(usage: Usage): void;
}

export type Step =
  | {
      reply: ModelReply;
      /** The reply in the program's own form, with the signed reasoning that the event lacks. */
      own: Json;
      usage: Usage;
      /** What the program has answered by itself, by the call's id. */
      answered?: Map<string, string>;
    }
  | { failure: ProviderFailure; usage: Usage };

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** For a turn that goes on without a new prompt. */
export const GO_ON = "The run was interrupted, and has been resumed. Go on from where you were.";

/** The name under which the program knows our tools. */
export const NAMESPACE = "workflows";

const LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

/** The highest of a model's levels that is not above the one wanted, or else its lowest. */
export function nearestEffort(thinking: string, offered: readonly string[]): string | undefined {
  const known = LEVELS.filter((level) => offered.includes(level));
  return known.findLast((level) => LEVELS.indexOf(level) <= LEVELS.indexOf(thinking)) ?? known[0];
}
