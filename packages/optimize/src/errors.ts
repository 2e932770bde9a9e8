export class OptimizeError extends Error {
  override readonly name: string = "OptimizeError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }

  /** A run prints what its script throws in this form, and the name of a class tells its user nothing. */
  override toString(): string {
    return this.message;
  }
}

export function requireCount(name: string, value: number): void {
  if (Number.isSafeInteger(value) && value > 0) return;
  // Error bad-option: An option is invalid.
  throw new OptimizeError("bad-option", `${name} must be a positive integer, not ${value}`);
}
