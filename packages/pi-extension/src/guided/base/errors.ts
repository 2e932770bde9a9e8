import type { WorkflowerFailure } from "./types.ts";

export class GuidedError extends Error {
  override readonly name = "GuidedError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Reads `code` by shape, because the error may come from another copy of this package. */
export function toFailure(error: unknown): WorkflowerFailure {
  const { name, code, message } = Object(error) as Partial<GuidedError>;
  return {
    ok: false,
    // Error unexpected-error: Something else threw.
    code: name === "GuidedError" && code ? code : "unexpected-error",
    message: message ?? `${error}`,
  };
}
