// Which failures of an agent a Claude Code script gets to see. The calls count as failed, so a resume runs them again.

/** The model has failed for good, and the script gets `null`. */
export function givesNull(code: string | undefined): boolean {
  return code === "provider-error" || code === "answer-cut-off" || code === "answer-missing";
}

export function reachesScript(code: string | undefined): boolean {
  return givesNull(code) || code === "answer-invalid";
}
