import { describeWorkflow, type WorkflowError } from "@workflows/core";
import type { Command } from "../input/command.ts";
import { packages } from "../input/packages.ts";
import { COMMANDS } from "./index.ts";

/** The first release did not have these commands, so a user may have a workflow of that name, and it wins. */
const YIELDING = ["doctor", "follow-up", "inbox", "mcp", "steer", "ui"];

/** Whether a workflow of this name runs only by its path. */
export function isHidden(name: string): boolean {
  return Object.hasOwn(COMMANDS, name) && !YIELDING.includes(name);
}

/** Our command that the first word names, or `undefined` when it is for the catalog to look up. */
export async function ownCommand(word: string): Promise<Command | undefined> {
  const name = word.replace(/^builtin:/, "");
  if (!Object.hasOwn(COMMANDS, name) || (YIELDING.includes(word) && (await isWorkflow(word)))) return undefined;
  return COMMANDS[name]?.();
}

/** A broken one counts too: its author is waiting for its error. */
function isWorkflow(name: string): Promise<boolean> {
  return describeWorkflow(name, { packages }).then(
    () => true,
    ({ code }: WorkflowError) => code !== "unknown-command",
  );
}
