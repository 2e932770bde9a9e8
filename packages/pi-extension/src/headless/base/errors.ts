export function failure(code: string, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, { cause }), { code });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
