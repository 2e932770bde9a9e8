import type { Json, Request } from "../types.ts";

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
  | [kind: "resolve", id: number, value: Json]
  | [kind: "reject", id: number, error: { message: string; code?: string }]
  | [kind: "audit"];

/** Three pieces of source, each with the file name that its stack frames carry. */
export interface Program {
  runtime: string;
  prelude: string;
  script: string;
  filename: string;
  memoryBytes: number;
}
