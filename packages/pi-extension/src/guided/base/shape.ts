export type Check = (value: unknown) => boolean;

/** For each field, its check and what it must be, in words. */
export type Shape = Record<string, readonly [check: Check, expected: string]>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const isText: Check = (value) => typeof value === "string";
export const isFlag: Check = (value) => typeof value === "boolean";
export const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

export function oneOrList(check: Check): Check {
  return (value) => check(value) || listOf(check)(value);
}

export function oneOf(allowed: readonly unknown[]): Check {
  return (value) => allowed.includes(value);
}

export function matching(pattern: RegExp): Check {
  return (value) => typeof value === "string" && pattern.test(value);
}

/** The first way in which `value` misses `shape`. Further fields are allowed. */
export function mismatch(value: unknown, shape: Shape): string | undefined {
  if (!isRecord(value)) return "it must be an object";
  const wrong = Object.entries(shape).find(([field, [check]]) => !check(value[field]));
  return wrong && `"${wrong[0]}" must be ${wrong[1][1]}`;
}
