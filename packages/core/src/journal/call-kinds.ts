/** What the code that stores, redoes or shows a call needs to know about its kind. */
export interface CallTraits {
  /**
   * A `turn` asks a model, a `command` starts processes, and a `step` runs a typed workflow's own code. A `child` holds
   * the calls of a child run. A `question` and a `wait` only let time pass, and `bookkeeping` ends at once.
   */
  role: "turn" | "command" | "step" | "child" | "question" | "wait" | "bookkeeping";
  /** Its result is the text that a command printed, an object with an exit `code` and output, or any other value. */
  result: "output" | "outcome" | "value";
}

const CALL_KINDS: Readonly<Record<string, CallTraits>> = {
  ask: { role: "turn", result: "value" },
  session: { role: "bookkeeping", result: "value" },
  settings: { role: "bookkeeping", result: "value" },
  subject: { role: "bookkeeping", result: "value" },
  toolCalls: { role: "bookkeeping", result: "value" },
  readRun: { role: "bookkeeping", result: "value" },
  corrections: { role: "bookkeeping", result: "value" },
  dryRun: { role: "bookkeeping", result: "value" },
  afford: { role: "bookkeeping", result: "value" },
  hold: { role: "bookkeeping", result: "value" },
  sh: { role: "command", result: "output" },
  ok: { role: "command", result: "value" },
  exec: { role: "command", result: "outcome" },
  check: { role: "command", result: "outcome" },
  git: { role: "command", result: "value" },
  run: { role: "child", result: "value" },
  input: { role: "question", result: "value" },
  sleep: { role: "wait", result: "value" },
};

/** The kinds that are not listed are a typed workflow's steps and decisions. */
export function traitsOf({ kind }: { kind: string }): CallTraits {
  return Object.hasOwn(CALL_KINDS, kind) ? (CALL_KINDS[kind] as CallTraits) : { role: "step", result: "value" };
}

export function hasRole(call: { kind: string }, ...roles: CallTraits["role"][]): boolean {
  return roles.includes(traitsOf(call).role);
}
