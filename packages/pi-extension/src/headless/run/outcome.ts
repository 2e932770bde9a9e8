import type { Action, RunOutcome, Standing } from "@workflows/core";

/** The command's JSON line, or what stands in for it when the process died before it could print one. */
export type Outcome = {
  branch?: string;
  brief?: string[];
  standing?: Omit<Standing, "actions"> & { actions: (Action & { command: string })[] };
} & (
  | RunOutcome
  | { runId: string; status: "interrupted" }
  | { runId: string; status: "failed"; error: string; code: string; location?: undefined }
);

/** The ways to go on where a plain resume would not help. */
export function waysOn({ standing }: Outcome): (Action & { kind: "resume"; command: string })[] {
  return (standing?.actions ?? []).flatMap((one) => (one.kind === "resume" && Object.keys(one.flags)[0] ? one : []));
}

/** What there is to decide about a finished run's change, as commands for a terminal. */
export function decisions({ standing }: Outcome): string[] {
  return (standing?.actions ?? []).flatMap(({ kind, purpose, command }) =>
    ["log", "git", "prune"].includes(kind) ? [] : `${purpose}: ${command}`,
  );
}
