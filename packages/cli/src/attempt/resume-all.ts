import { interruptedRuns } from "@workflows/core";
import { type Context, EXIT } from "../input/command.ts";
import { type Parsed, usageError } from "../input/flags.ts";
import { print, printError, printJson } from "../output/print.ts";
import { startDetached } from "./detach.ts";

/** These mean something only for one particular run. */
const FOR_ONE_RUN = ["answer", "question", "from", "rounds", "max-items", "title"];

/** Detaches a resume of each run that was interrupted without the user's doing. One that fails holds up no other. */
export async function resumeAll({ positionals, values, lists, switches }: Parsed, context: Context): Promise<number> {
  if (positionals.length > 0) throw usageError("give a run ID or --all, not both");
  const misplaced = FOR_ONE_RUN.find((flag) => values[flag] !== undefined);
  if (misplaced) throw usageError(`--${misplaced} is for one run, so give its ID in place of --all`);
  const flags = [
    ...Object.entries({ ...values, ...lists }).flatMap(([name, given]) =>
      [given].flat().map((one) => `--${name}=${one}`),
    ),
    ...[...switches].filter((name) => name !== "all").map((name) => `--${name}`),
  ];

  const json = switches.has("json");
  const signal = context.interruptible();
  const outcomes: { runId: string; status: "running" | "failed"; error?: string }[] = [];
  for (const { runId } of interruptedRuns()) {
    if (signal.aborted) break;
    const said: string[] = [];
    const onLine = (line: string): void => void said.push(line.replace(/^workflows: /, ""));
    const started = await startDetached(["resume", runId, ...flags, "--detach"], { signal, stdin: "ignore", onLine });
    const error = "runId" in started ? undefined : said.join("\n");
    outcomes.push({ runId, status: error === undefined ? "running" : "failed", error });
    if (json) continue;
    if (error === undefined) print(`run ${runId}`);
    printError(...(error === undefined ? said : [`workflows: cannot resume ${runId}: ${error}`]));
  }
  if (json) printJson(outcomes);
  else if (outcomes.length === 0) printError("no run was interrupted by a kill or a shutdown");
  if (signal.aborted) return EXIT.interrupted;
  return outcomes.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.ok;
}
