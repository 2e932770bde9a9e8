/** A shell program with its values as `$1`, `$2` and so on, so that none of them is ever read as shell code. */
export function program(code: string, ...values: string[]): string[] {
  return ["sh", "-c", `set -eu; unset CDPATH\n${code}`, "sh", ...values];
}
