import type { ProgramFile, Thrown } from "./protocol.ts";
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
    // Error script-time-limit: The script computed too long between calls.
    code: "script-time-limit",
    message: `the script computed for ${computeMs / 1000} s without waiting for a call; look for an endless loop, or move heavy work into a command`,
  };
}

export function memoryLimit(bytes: number): ScriptFailure {
  return {
    // Error script-memory-limit: The script ran out of memory.
    code: "script-memory-limit",
    message: `the script needs more than its ${Math.round(bytes / 2 ** 20)} MB of memory; look for a list or text that grows without end, or keep large data in files`,
  };
}

export const stackOverflow: ScriptFailure = {
  code: "script-stack-overflow",
  message: "the script's functions or data nest too deeply; look for endless recursion, or use a loop",
};

export const stuck: ScriptFailure = {
  // Error script-stuck: The script awaits a promise that cannot settle.
  code: "script-stuck",
  message:
    "the script waits for a promise that can never settle, since no call is open; make sure that each new Promise is resolved or rejected",
};

export function thrownFailure(thrown: Thrown, files: ProgramFile[]): ScriptFailure {
  const { code, message } = thrown.code === stackOverflow.code ? stackOverflow : thrown;
  const failure: ScriptFailure = { code, message };
  const location = authorLine(thrown.stack ?? "", files);
  if (location) failure.location = location;
  if (thrown.call !== undefined) failure.call = thrown.call;
  return failure;
}

export function unhandledFailure(thrown: Thrown, files: ProgramFile[]): ScriptFailure {
  const failure = thrownFailure(thrown, files);
  const remedy = "nothing handled this failure: await the call or the async function around it, or add .catch()";
  // Error unhandled-failure: Something failed that nothing awaited or caught.
  return { ...failure, code: "unhandled-failure", message: `${failure.message}\n${remedy}` };
}

function authorLine(stack: string, files: ProgramFile[]): string | undefined {
  for (const frame of stack.split("\n")) {
    const place = /:(\d+)(?::\d+)?\)?$/.exec(frame);
    const before = frame.slice(0, place?.index);
    const file = files.find(({ filename }) => before.endsWith(`(${filename}`) || before.endsWith(`at ${filename}`));
    if (place && file && !file.library) return `${file.filename}:${place[1]}`;
  }
  return undefined;
}
