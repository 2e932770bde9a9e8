export class OptimizeError extends Error {
  override readonly name: string = "OptimizeError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function requireCount(name: string, value: number): void {
  if (Number.isSafeInteger(value) && value > 0) return;
  throw new OptimizeError("bad-option", `${name} must be a positive integer, not ${value}`);
}
