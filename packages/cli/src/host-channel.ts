// How a program such as the Pi extension runs the command: `workflows --host`, with a socket as descriptor 3. The host
// writes one request there and reads the run's events from there, as JSON lines. stdout and stderr are as ever.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, relative, sep } from "node:path";
import { describeWorkflow, listRuns, type RunEvent, type ShownCall, showRun } from "@workflows/core";
import { type Context, EXIT } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { usageError } from "./flags.ts";
import { main } from "./main.ts";
import { printError, printJson } from "./output/print.ts";
import { packages } from "./packages.ts";

/** `trusted` is what the host's session decided about the project, which may differ from what Pi has saved. */
type Request = { trusted?: boolean } & (
  | { action: "command" | "start"; argv: string[] }
  | { action: "workflows" }
  | { action: "runs"; folder: string }
);

/** How long a run may take to stop once its host is gone. A typed step is free to ignore its signal. */
const ORPHAN_MS = 10_000;

/** Gives the exit code. */
export async function serveHost(context: Context): Promise<number> {
  let channel: Socket;
  try {
    channel = new Socket({ fd: 3 });
  } catch {
    printError("workflows: --host is for programs that embed the command; see workflows --help");
    return EXIT.usage;
  }
  // The socket closes however the host dies, and that is taken like the closing of a terminal.
  channel.once("close", () => {
    process.kill(process.pid, "SIGHUP");
    setTimeout(() => process.exit(EXIT.interrupted), ORPHAN_MS);
  });
  const request = await readRequest(channel.on("error", () => {}));

  if (request.action === "runs") return printRuns(request.folder);
  if (request.action === "workflows") return withTrust(request.trusted, () => main(["--json"], context));
  const { action, argv, trusted } = request;
  try {
    if (action === "start") argv[0] = await workflowFor(argv[0] ?? "", trusted);
  } catch (error) {
    printError(`workflows: ${(error as Error).message}`);
    return EXIT.usage;
  }
  const onEvent = (event: RunEvent): void => void channel.write(`${JSON.stringify(event)}\n`);
  const code = await main(argv, { ...context, stdin: () => undefined, onEvent });
  await new Promise((flushed) => channel.write("", flushed));
  return code;
}

/** A word that selects the same workflow, and imports no other, whatever trust Pi has saved. */
async function workflowFor(name: string, trusted: boolean | undefined): Promise<string> {
  if (Object.hasOwn(COMMANDS, name) || name.startsWith("-")) {
    throw usageError(`${name} is not a workflow; give a file of that name by its path`);
  }
  if (trusted === undefined) return name;
  const { kind, path } = await withTrust(trusted, () => describeWorkflow(name, { packages }));
  return kind === "typed" && basename(path) !== `${name}.workflow.ts` ? relative(".", path) : name;
}

/** The catalog reads its trust from Pi's folder. So it gets one with only this decision, and `work` must start no run. */
async function withTrust<T>(trusted: boolean | undefined, work: () => Promise<T>): Promise<T> {
  if (trusted === undefined) return work();
  const { PI_CODING_AGENT_DIR: own } = process.env;
  const folder = mkdtempSync(join(tmpdir(), "workflows-trust-"));
  writeFileSync(join(folder, "settings.json"), JSON.stringify({ defaultProjectTrust: trusted ? "always" : "never" }));
  process.env.PI_CODING_AGENT_DIR = folder;
  try {
    return await work();
  } finally {
    if (own === undefined) delete process.env.PI_CODING_AGENT_DIR;
    else process.env.PI_CODING_AGENT_DIR = own;
    rmSync(folder, { recursive: true });
  }
}

/** Not readline, which also ends a line at U+2028, and JSON leaves that unescaped. */
function readRequest(channel: Socket): Promise<Request> {
  let text = "";
  return new Promise((resolve) => {
    channel.setEncoding("utf8").on("data", (chunk: string) => {
      text += chunk;
      if (chunk.endsWith("\n")) resolve(JSON.parse(text));
    });
  });
}

/** The runs that were started in `folder` or below it, with where each unfinished one stands. */
function printRuns(folder: string): number {
  const inside = listRuns().runs.filter(({ cwd }) => cwd === folder || cwd.startsWith(`${folder}${sep}`));
  printJson(
    inside.map((run) => {
      if (run.state === "finished") return run;
      const { calls, questions } = showRun(run.runId, { details: false });
      return { ...run, step: currentStep(calls), questions };
    }),
  );
  return EXIT.ok;
}

function currentStep(calls: readonly ShownCall[]): string | undefined {
  const call = calls.findLast(({ state }) => state === "open") ?? calls.at(-1);
  return call && (currentStep(call.calls ?? []) ?? call.phase ?? call.label);
}
