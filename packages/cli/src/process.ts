import { constants } from "node:os";
import { guardStdout } from "@workflows/core";
import type { Context } from "./input/command.ts";
import { main } from "./main.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs the command with this process's arguments, streams and signals, and exits. */
export async function runProcess(): Promise<void> {
  // A reader that has gone, such as `head` or a closed terminal, must not kill a run in the middle of a step.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  // A timer that a typed workflow or a Pi extension has left behind must not print into our JSON either.
  guardStdout();

  const controller = new AbortController();
  let signalCode: number | undefined;
  let listening = false;
  // Pi's extensions and typed steps run in this process, and what they start inherits its environment.
  const queueUrl = process.env.WORKFLOWS_QUEUE?.trim() || undefined;
  delete process.env.WORKFLOWS_QUEUE;
  const context: Context = {
    queueUrl,
    stdin: () => (process.stdin.isTTY ? undefined : process.stdin),
    interruptible() {
      if (listening) return controller.signal;
      listening = true;
      // Node ignores this signal, so that a write past `ulimit -f` fails as on a full disk. Pi would make it fatal again.
      process.on("SIGXFSZ", () => {});
      for (const name of STOP_SIGNALS) {
        process.on(name, () => {
          // A closing terminal sends SIGHUP more than once, so only a second Ctrl+C skips the clean-up.
          if (signalCode !== undefined && name === "SIGINT") process.exit(signalCode);
          signalCode ??= 128 + constants.signals[name];
          // Only a run that the user did not stop is continued by `resume --all`.
          controller.abort(name === "SIGINT" ? undefined : "shutdown");
        });
      }
      return controller.signal;
    },
  };

  const argv = process.argv.slice(2);
  const hosted = argv.length === 1 && argv[0] === "--host";
  const code = await (hosted ? (await import("./host-channel.ts")).serveHost(context) : main(argv, context));
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exitCode = code === 130 ? (signalCode ?? code) : code;
  // process.exit can wait for ever on a V8 compiler thread that itself waits for a garbage collection. So it is only the
  // fallback, for an extension of the user's that has left a timer or a socket open.
  setTimeout(() => process.exit(), 250).unref();
}
