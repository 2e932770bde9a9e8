#!/usr/bin/env node
// The launcher's own process. It imports little, because staying small is its purpose.
import { describeError, errorCode } from "../base/errors.ts";
import type { CommandOptions } from "../base/shell.ts";
import type { Answer, Order } from "./launcher.ts";
import { ProcessGroups } from "./process-groups.ts";
import { endProcesses } from "./processes.ts";
import { runCommand } from "./run-command.ts";

const groups = new ProcessGroups();
const running = new Map<number, AbortController>();
let inherited: CommandOptions["env"];

function answer(message: Answer): void {
  if (process.connected) process.send?.(message, () => {});
}

async function run(id: number, argv: readonly string[], options: CommandOptions): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const outcome = await runCommand(argv, { env: inherited, ...options, signal: controller.signal }, groups);
    answer({ type: "ended", id, outcome });
  } catch (error) {
    answer({ type: "failed", id, error: describeError(error), cause: errorCode((error as Error).cause) });
  } finally {
    running.delete(id);
  }
}

process.on("message", (order: Order) => {
  if (order.type === "run") void run(order.id, order.argv, order.options);
  else if (order.type === "abort") running.get(order.id)?.abort();
  else {
    inherited = order.env;
    answer({ type: "ready" });
  }
});

// The channel also closes when the run's process is killed.
process.on("disconnect", async () => {
  await endProcesses(undefined, groups.live());
  groups.close();
  process.exit();
});
