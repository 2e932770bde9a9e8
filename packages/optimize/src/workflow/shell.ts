// A run that a Git hook started inherits GIT_DIR and its like, which would turn our commands on the user's checkout.
const PREAMBLE = "set -eu; unset CDPATH $(git rev-parse --local-env-vars | grep -v '^GIT_CONFIG_')";

/** A shell program with its values as `$1`, `$2` and so on, so that none of them is ever read as shell code. */
export function program(code: string, ...values: string[]): string[] {
  return ["sh", "-c", `${PREAMBLE}\n${code}`, "sh", ...values];
}
