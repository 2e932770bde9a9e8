import { appendFileSync } from "node:fs";
import type { Work } from "../../base/confinement.ts";
import { errorCode } from "../../base/errors.ts";
import type { CheckResult } from "../../base/script-api/git.ts";
import type { Shell } from "../../base/shell.ts";
import type { Scope } from "../../engine/scope.ts";
import { runWork } from "../../engine/work.ts";
import { TestOutput } from "../../proof/test-output.ts";
import { OutputEnds } from "./output-ends.ts";

export type Exit = Omit<CheckResult, "command" | "tries">;

export interface How {
  signal: AbortSignal;
  timeoutMs?: number;
  confine?: boolean;
  logFile?: string;
  env?: Record<string, string>;
}

/** What `timeout` exits with. */
const TIMED_OUT = 124;

/** Runs one of the user's commands, and keeps the ends of its output. */
export async function runCommand(
  scope: Scope,
  shell: Shell,
  command: string,
  { logFile, ...how }: How & { by: Work["by"]; top: string; cwd: string },
): Promise<Exit> {
  const { clock } = scope.execution;
  const [ends, output, began] = [new OutputEnds(), new TestOutput(), clock.now()];
  function onOutput(chunk: Buffer): void {
    ends.add(chunk);
    output.add(chunk);
    if (logFile) appendFileSync(logFile, chunk);
  }
  const exit = await runWork(scope, shell, ["sh", "-c", command], { ...how, onOutput, label: command }).then(
    ({ code, refused }) => ({ code, refused }),
    (error: unknown) => {
      if (how.signal.aborted || errorCode(error) !== "command-timeout") throw error;
      return { code: TIMED_OUT, timedOutAfterMs: how.timeoutMs };
    },
  );
  const { tests, doesNotBuild, ranNone } = output;
  return {
    ...{ ...exit, stdout: ends.text(), ms: clock.now() - began, tests },
    ...(exit.code !== 0 && doesNotBuild && { doesNotBuild }),
    // Another part of the command may have run tests of a kind that we do not know.
    ...(ranNone && !/&&|[;\n]/.test(command) && { ranNoTest: true }),
  };
}
