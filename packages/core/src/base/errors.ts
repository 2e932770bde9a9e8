/** A way past a failure that a plain resume would meet again. A value in angle brackets is for the user to fill in. */
export interface Remedy {
  /** Completes "… with: workflows resume". */
  purpose: string;
  /** The flags of that resume, without their dashes. */
  flags: Record<string, string | number | boolean>;
  /** The fault may pass by itself, so a plain resume is worth one try first. */
  ifRepeated?: boolean;
}

export const OTHER_MODEL: Remedy = {
  purpose: "continue on another model",
  flags: { model: "<provider/id>" },
  ifRepeated: true,
};

/** An error for the user: its message names the cause and the remedy. Match on `code`. */
export class WorkflowError extends Error {
  override readonly name: string = "WorkflowError";
  readonly code: string;
  /** `file:line` in the author's script. */
  readonly location?: string;

  readonly remedies?: Remedy[];

  constructor(code: string, message: string, options?: ErrorOptions & Pick<SavedError, "location" | "remedies">) {
    super(message, options);
    this.code = code;
    this.location = options?.location;
    this.remedies = options?.remedies;
  }
}

/** An error as the journal keeps it. */
export interface SavedError {
  message: string;
  code?: string;
  location?: string;
  remedies?: Remedy[];
}

export function describeError(error: unknown): SavedError {
  if (!(error instanceof Error)) return { message: String(error) };
  const { code, location } = error as { code?: unknown; location?: unknown };
  return {
    message: error.message,
    ...(typeof code === "string" && { code }),
    ...(typeof location === "string" && { location }),
    ...(error instanceof WorkflowError && error.remedies && { remedies: error.remedies }),
  };
}

export function errorCode(error: unknown): string | undefined {
  return describeError(error).code;
}

// Error failed: The error has no code of its own.
export function restoreError({ code = "failed", message, ...rest }: SavedError): WorkflowError {
  return new WorkflowError(code, message, rest);
}
