import { hasRole, type Json, type LogEntry, traitsOf } from "@workflows/core";
import { plain, shellWord } from "../output/print.ts";
import { colors, inline } from "./style.ts";

/** How many lines of a tool's input or result are shown, unless all are wanted. */
const TOOL_LINES = 20;

/** Turns entries into lines, with a heading whenever the call changes. */
export function logFormatter({ full }: { full: boolean }): (entry: LogEntry) => string[] {
  let last: string | undefined;
  return (entry) => {
    const body = bodyOf(entry, full ? Infinity : TOOL_LINES);
    const current = `${entry.call.id} ${entry.superseded}`;
    if (body.length === 0 || current === last) return body;
    last = current;
    return ["", headingOf(entry), ...body];
  };
}

/** Keeps each call together, although several ran at once. A child run's result stays after the child's calls. */
export function byCall(entries: readonly LogEntry[]): LogEntry[] {
  const groups = Map.groupBy(entries, ({ call, seq, superseded }) =>
    hasRole(call, "child") ? seq : `${call.id} ${superseded}`,
  );
  return [...groups.values()].flat();
}

function headingOf({ call, at, superseded }: LogEntry): string {
  const notes = [call.phase, new Date(at).toTimeString().slice(0, 8), superseded && "superseded"].filter(Boolean);
  return `${colors.bold(inline(`${call.id > 0 ? `#${call.id} ` : ""}${call.kind} ${call.label}`))} ${colors.dim(inline(`(${notes.join(", ")})`))}`;
}

function bodyOf(entry: LogEntry, toolLines: number): string[] {
  const { cyan, green, red, yellow, dim } = colors;
  switch (entry.type) {
    case "started":
      return startLines(entry.call, entry.args);
    case "prompt":
      return section(cyan("prompt"), entry.text);
    case "reply":
      return section(green("reply"), entry.text);
    case "tool-call":
      if (entry.effect === "answer") return section(green(inline(entry.name)), readable(field(entry.args, "answer")));
      return section(yellow(`tool ${inline(entry.name)}`), readable(entry.args), toolLines);
    case "tool-result":
      if (entry.accepted) return [];
      return section(
        (entry.isError ? red : dim)(`${inline(entry.name)} ${entry.isError ? "failed" : "gave"}`),
        entry.text,
        toolLines,
      );
    case "provider-error":
      return section(red("provider error"), entry.message);
    case "answer":
      return section(green("answer"), readable(entry.answer));
    case "succeeded":
      return resultLines(entry.call, entry.result);
    case "failed":
      return section(red("failed"), entry.message);
    case "cancelled":
      return [`  ${dim("cancelled")}`];
    case "log":
      return section(dim("log"), entry.text);
    case "steer":
      return section(cyan("steer"), entry.text);
    case "paused":
      return section(yellow(`paused until ${entry.until}`), entry.reason);
    case "warning":
      return section(yellow("warning"), entry.text);
  }
}

function startLines(call: LogEntry["call"], args: Json): string[] {
  // A turn's prompt is in its transcript.
  if (hasRole(call, "turn", "bookkeeping")) return [];
  if (hasRole(call, "question")) return section(colors.cyan("question"), readable(field(args, "question")));
  const command = field(args, "command");
  if (command === null) return section(colors.cyan("input"), readable(args));
  const words = Array.isArray(command) ? command.map((word) => shellWord(String(word))) : [command];
  return section(colors.cyan("command"), words.join(" "));
}

function resultLines(call: LogEntry["call"], result: Json): string[] {
  if (hasRole(call, "turn", "bookkeeping", "question", "wait")) return [];
  const output = (name: string, text: Json): string[] => (text ? section(colors.dim(name), readable(text)) : []);
  if (traitsOf(call).result === "output") return output("output", result);
  if (traitsOf(call).result !== "outcome") return section(colors.green("result"), readable(result));
  const code = field(result, "code");
  const exit = (code === 0 ? colors.dim : colors.red)(`exit code ${Number(code)}`);
  return [...output("output", field(result, "stdout")), ...output("stderr", field(result, "stderr")), `  ${exit}`];
}

/** The text is indented, so that none of it can pass for a heading. */
function section(title: string, text: string, limit = Infinity): string[] {
  const lines = plain(text).trimEnd().split("\n");
  const more = lines.length > limit ? [colors.dim(`… ${lines.length - limit} more lines, which --full shows`)] : [];
  return [`  ${title}`, ...[...lines.slice(0, limit), ...more].map((line) => line && `    ${line}`)];
}

/** Like JSON, but a text keeps its lines and needs no quotes. */
function readable(value: Json): string {
  if (typeof value === "string") return value;
  if (value === null || typeof value !== "object" || Object.keys(value).length === 0) return JSON.stringify(value);
  const indented = (item: Json): string => readable(item).trimEnd().replaceAll("\n", "\n  ");
  if (Array.isArray(value)) return value.map((item) => `- ${indented(item)}`).join("\n");
  return Object.entries(value)
    .map(([key, item]) => {
      const text = indented(item);
      return `${key}:${text.includes("\n") ? "\n  " : " "}${text}`;
    })
    .join("\n");
}

function field(value: Json, name: string): Json {
  return (value as Record<string, Json> | null)?.[name] ?? null;
}
