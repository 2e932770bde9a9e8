import { dirname } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { firstWord } from "../arguments.ts";
import { GuidedError, toFailure } from "../base/errors.ts";
import type { WorkflowerCommandContext, WorkflowerCommandDefinition, WorkflowStep } from "../base/types.ts";
import { registry } from "../catalog/registry.ts";
import { findPrivateSkill, readMarkdown } from "../files/skills.ts";
import type { Position } from "../machine/moves.ts";
import { tell } from "./display.ts";

/** What the step's command says to do. Pi expands only what a user types, so its skills and templates are read here. */
export async function stepInstructions(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { id: workflowId, gardenName }: Position,
  step: WorkflowStep,
): Promise<string> {
  const heading = `Command: ${step.command}`;
  const [word, args] = firstWord(step.command);
  if (!word.startsWith("/")) return heading;
  const name = word.slice(1);

  const command = registry().commands.get(name);
  if (command) {
    const context = { workflowId, workflowName: gardenName, stepId: step.id, gardenName, cwd: ctx.cwd };
    const content = await runPrivateCommand(command, args, context);
    return `${heading}\n\n${content ?? "That command has already run, and has no instructions for you."}`;
  }

  const known = pi.getCommands().find((it) => it.name === name && it.source !== "extension")?.sourceInfo.path;
  if (!name.startsWith("skill:")) return known ? `${heading}\n\n${fill(readMarkdown(known).body, args)}` : heading;

  const skill = name.slice("skill:".length);
  const path = findPrivateSkill(skill) ?? known;
  if (!path) {
    tell(ctx, `Step ${step.id} names the skill ${skill}, which is neither a private skill nor one of Pi's.`, "warning");
    return heading;
  }
  const intro = `Follow this skill. Its relative paths start from ${dirname(path)}`;
  return [heading, intro, `<skill name="${skill}">\n${readMarkdown(path).body}\n</skill>`, args].join("\n\n").trim();
}

async function runPrivateCommand(
  command: WorkflowerCommandDefinition,
  args: string,
  context: WorkflowerCommandContext,
): Promise<string | undefined> {
  try {
    const result = await command.handler(args, context);
    if (result?.kind === "none") return undefined;
    if (result?.kind === "prompt" && typeof result.content === "string") return result.content;
    throw new TypeError('it must return { kind: "prompt", content } or { kind: "none" }');
  } catch (cause) {
    throw new GuidedError("command-failed", `/${command.name} failed: ${toFailure(cause).message}`, { cause });
  }
}

/** Fills in the placeholders of a Pi prompt template. */
function fill(template: string, args: string): string {
  const values = [...args.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);
  const placeholder = /\$(?:(\d+)|@|ARGUMENTS|\{(\d+|@|ARGUMENTS):-([^}]*)\}|\{@:(\d+)(?::(\d+))?\})/g;
  return template.replace(
    placeholder,
    (_, nth?: string, key?: string, otherwise?: string, from?: string, n?: string) => {
      const index = Number(nth ?? key);
      const chosen = Number.isNaN(index) ? values.slice(Math.max(Number(from ?? 1) - 1, 0)) : [values[index - 1]];
      return chosen.slice(0, n === undefined ? undefined : Number(n)).join(" ") || (otherwise ?? "");
    },
  );
}
