type Code =
  "unknown-model" | "no-credentials" | "unknown-tool" | "extension-failed" | "pi-setup-invalid" | "conversation-closed";

export class PiError extends Error {
  override readonly name = "PiError";
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
