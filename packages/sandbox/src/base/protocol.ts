import type { Json, Request } from "./types.ts";

/** A thrown value, as it leaves the guest. */
export interface Thrown {
  code: string;
  message: string;
  stack?: string;
  call?: number;
}

/** What the guest answers after each input. */
export interface Report {
  requests: Request[];
  end?: GuestEnd;
}

/** Most steps do not end the script, and then the guest gives only its requests, each after a comma. */
export function readReport(text: string): Report {
  return text.startsWith("{") ? JSON.parse(text) : { requests: JSON.parse(`[${text.slice(1)}]`) };
}

export type GuestEnd =
  | { kind: "threw"; thrown: Thrown }
  | { kind: "syntax"; thrown: Thrown }
  | { kind: "returned"; result: Json; doubtful: boolean }
  | { kind: "stuck" }
  | { kind: "audited"; unhandled: Thrown[] }
  | { kind: "time" | "memory" | "stack" };

/** Inputs are JSON text, which keeps NUL and lone surrogates intact on their way through C strings. */
export type Input =
  | [kind: "start", untraced: number, data?: Json]
  | [succeeded: number, value: Json]
  | [kind: "reject", id: number, error: { message: string; code?: string }]
  | [kind: "audit"];

/** A name, the index of the file that it leads to, and the variable there, or `null` for that file's namespace. */
export type Link = [name: string, file: number, variable: string | null];

export interface FileLinks {
  library?: boolean;
  imports: Link[];
  exports: Link[];
}

export interface ProgramFile {
  /** The name that its stack frames carry. */
  filename: string;
  code: string;
  library?: boolean;
}

/** The source that a machine evaluates. */
export interface Program {
  runtime: string;
  prelude: string;
  /** The imported files in the order in which they run, and last the script. */
  files: ProgramFile[];
  /** One for each file, when the script has imports. */
  links?: FileLinks[];
  memoryBytes: number;
}
