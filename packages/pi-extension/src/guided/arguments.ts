import { GuidedError } from "./base/errors.ts";
import { quoted, WORKFLOW_ID } from "./base/names.ts";
import type { JsonValue } from "./base/types.ts";

export function usage(...forms: string[]): GuidedError {
  return new GuidedError("usage", `Usage: ${forms.join("\n       ")}`);
}

export function words(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** The first word, and the rest as it was typed. */
export function firstWord(text: string): [word: string, rest: string] {
  const [word = ""] = text.trim().split(/\s/, 1);
  return [word, text.trim().slice(word.length).trim()];
}

export function startUsage(id: string): GuidedError {
  return usage(`/wf:${id} <garden-name> [| <workflow-id>...]`);
}

export function parseStart(id: string, args: string): { gardenName?: string; queue: string[] } {
  const [head = "", ...segments] = args.split("|");
  const [gardenName, ...extra] = words(head);
  if (extra.length > 0) throw new GuidedError("usage", `A garden name is one word. ${startUsage(id).message}`);
  const queue = segments.map((segment) => segment.trim());
  const wrong = queue.find((segment) => !WORKFLOW_ID.test(segment));
  if (wrong !== undefined)
    // Error invalid-pipeline: A pipeline's part is not one workflow id.
    throw new GuidedError("invalid-pipeline", `Each "|" takes one workflow id and nothing else, not ${quoted(wrong)}.`);
  return { gardenName, queue };
}

export const RESUME_USAGE = "/wf resume <garden-name> [--step <step-id|index>]";

export function parseResume(args: string): { gardenName: string; step?: string } {
  const [gardenName, rest] = firstWord(args);
  const [option, step] = firstWord(rest);
  if (option.startsWith("--step="))
    throw new GuidedError("usage", `Put a space after --step, not "=". Usage: ${RESUME_USAGE}`);
  if (!gardenName || gardenName.startsWith("--") || (option && (option !== "--step" || !step)))
    throw usage(RESUME_USAGE);
  return { gardenName, step: step || undefined };
}

export function parseValue(json: string): JsonValue {
  try {
    return JSON.parse(json);
  } catch (cause) {
    const message = `${quoted(json)} is not JSON. Text needs straight double quotes, as in "like this".`;
    // Error invalid-state-value: The value is not JSON, or is too large.
    throw new GuidedError("invalid-state-value", message, { cause });
  }
}
