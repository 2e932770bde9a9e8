/** An error for the user: its message names the cause and the remedy. Match on `code`. */
export class WorkflowError extends Error {
  override readonly name: string = "WorkflowError";
  readonly code: string;
  /** `file:line` in the author's script. */
  readonly location?: string;

  constructor(code: string, message: string, options?: ErrorOptions & { location?: string }) {
    super(message, options);
    this.code = code;
    this.location = options?.location;
  }
}

/** An error as the journal keeps it. */
export interface SavedError {
  message: string;
  code?: string;
  location?: string;
}

export function describeError(error: unknown): SavedError {
  if (!(error instanceof Error)) return { message: String(error) };
  const { code, location } = error as { code?: unknown; location?: unknown };
  return {
    message: error.message,
    ...(typeof code === "string" && { code }),
    ...(typeof location === "string" && { location }),
  };
}

export function errorCode(error: unknown): string | undefined {
  return describeError(error).code;
}

export function restoreError({ code = "failed", message, location }: SavedError): WorkflowError {
  return new WorkflowError(code, message, { location });
}
