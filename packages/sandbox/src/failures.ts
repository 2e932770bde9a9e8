import type { Thrown } from "./guest/protocol.ts";
import type { ScriptFailure } from "./types.ts";

export class ScriptError extends Error {
  override readonly name = "ScriptError";
  readonly code: string;
  readonly failure: ScriptFailure;

  constructor(failure: ScriptFailure, options?: ErrorOptions) {
    super(failure.location ? `${failure.location}: ${failure.message}` : failure.message, options);
    this.code = failure.code;
    this.failure = failure;
  }
}

export function timeLimit(computeMs: number): ScriptFailure {
  return {
    code: "script-time-limit",
    message: `the script computed for ${computeMs / 1000} s without waiting for a call; look for an endless loop, or move heavy work into a command`,
  };
}

export function memoryLimit(bytes: number): ScriptFailure {
  return {
    code: "script-memory-limit",
    message: `the script needs more than its ${Math.round(bytes / 2 ** 20)} MB of memory; look for a list or text that grows without end, or keep large data in files`,
  };
}

export const stackOverflow: ScriptFailure = {
  code: "script-stack-overflow",
  message: "the script's functions or data nest too deeply; look for endless recursion, or use a loop",
};

export const stuck: ScriptFailure = {
  code: "script-stuck",
  message:
    "the script waits for a promise that can never settle, since no call is open; make sure that each new Promise is resolved or rejected",
};

export function thrownFailure(thrown: Thrown, filename: string): ScriptFailure {
  const { code, message } = thrown.code === stackOverflow.code ? stackOverflow : thrown;
  const failure: ScriptFailure = { code, message };
  const line = authorLine(thrown.stack ?? "", filename);
  if (line) failure.location = `${filename}:${line}`;
  if (thrown.call !== undefined) failure.call = thrown.call;
  return failure;
}

export function unhandledFailure(thrown: Thrown, filename: string): ScriptFailure {
  const failure = thrownFailure(thrown, filename);
  const remedy = "nothing handled this failure: await the call or the async function around it, or add .catch()";
  return { ...failure, code: "unhandled-failure", message: `${failure.message}\n${remedy}` };
}

function authorLine(stack: string, filename: string): string | undefined {
  for (const frame of stack.split("\n")) {
    const place = /:(\d+)(?::\d+)?\)?$/.exec(frame);
    const file = frame.slice(0, place?.index);
    if (place && (file.endsWith(`(${filename}`) || file.endsWith(`at ${filename}`))) return place[1];
  }
  return undefined;
}
