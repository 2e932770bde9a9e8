// How a program such as the Pi extension runs the command: `workflows --host`, with a socket as descriptor 3. The host
// writes one request there and reads the run's events from there, as JSON lines. stdout and stderr are as ever.
import { Socket } from "node:net";
import { sep } from "node:path";
import { answerRun, listRuns, type RunEvent, type ShownCall, setSessionTrust, showRun } from "@workflows/core";
import { ownCommand } from "./commands/find.ts";
import { type Context, EXIT } from "./input/command.ts";
import { main } from "./main.ts";
import { printError, printJson } from "./output/print.ts";

/** `trusted` is what the host's session decided about the project, which may differ from what Pi has saved. */
type Request = { trusted?: boolean } & (
  | { action: "command" | "start"; argv: string[] }
  | { action: "workflows" }
  | { action: "runs"; folder: string }
  | { action: "answer"; runId: string; question: number; answer: string }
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
    process.once("exit", endOwnGroup);
    setTimeout(() => process.exit(EXIT.interrupted), ORPHAN_MS);
  });
  const request = await readRequest(channel.on("error", () => {}));

  if (request.action === "runs") return printRuns(request.folder);
  if (request.action === "answer") return printDelivery(request.runId, request);
  if (request.trusted !== undefined) setSessionTrust(".", request.trusted);
  const argv = request.action === "workflows" ? ["--json"] : request.argv;
  const [name = ""] = argv;
  if (request.action === "start" && (name.startsWith("-") || (await ownCommand(name)))) {
    printError(`workflows: ${name} is not a workflow; give a file of that name by its path`);
    return EXIT.usage;
  }
  const onEvent = (event: RunEvent): void => void channel.write(`${JSON.stringify(event)}\n`);
  const code = await main(argv, { ...context, stdin: () => undefined, onEvent });
  await new Promise((flushed) => channel.write("", flushed));
  return code;
}

/** A typed step's children are in our process group, which the host would have ended. */
function endOwnGroup(): void {
  try {
    process.kill(-process.pid, "SIGKILL");
  } catch {
    // The host gave us no group of our own.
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

/** Unlike `resume --answer`, it never starts an attempt: the host is still following one. */
async function printDelivery(
  runId: string,
  { answer, question }: { answer: string; question: number },
): Promise<number> {
  const reply = await answerRun(runId, { answer, question }).then(
    (answered) => ({ taken: answered !== undefined }),
    ({ code, message }) => ({ taken: false, violation: code === "answer-refused" ? message : undefined }),
  );
  printJson([reply]);
  return EXIT.ok;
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
