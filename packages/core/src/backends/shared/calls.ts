import { isObject } from "../../base/json.ts";
import type { SendRequest } from "../../base/model.ts";
import type { ToolResult } from "../../base/transcript.ts";

/** One short line, such as `bash npm test`. */
export function describeCall(name: string, args: unknown): string {
  const subject = isObject(args) ? (args.command ?? args.pattern ?? args.path) : undefined;
  const line = typeof subject === "string" ? `${name} ${subject.slice(0, 400)}` : name;
  const characters = [...line.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return characters.length > 100 ? `${characters.slice(0, 99).join("")}…` : characters.join("");
}

/** What the agent is told along with a new result, if anything. */
export function remarkOn(result: ToolResult, { repeated }: SendRequest): string | undefined {
  const count = repeated?.(result);
  if (count === undefined) return undefined;
  return (
    `[You have repeated this same call ${count} times in a row, with the same result. That is a loop: do something ` +
    "different, or end your turn and say what blocks you. If you are waiting for something, sleep between the checks.]"
  );
}
