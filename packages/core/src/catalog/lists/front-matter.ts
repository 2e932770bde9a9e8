import { isAbsolute, posix } from "node:path";
import { parseDocument } from "yaml";
import { isObject, type JsonObject } from "../../base/json.ts";
import { splitFrontmatter } from "../frontmatter.ts";
import type { Task } from "./task.ts";

/** Its keys are in lower case. */
export function readFields(text: string): { fields: JsonObject; body: string } {
  const { frontmatter, body } = splitFrontmatter(text);
  if (frontmatter === undefined && /^---[ \t]*\n\s*\w+:/.test(body))
    throw new Error("its front matter needs a closing --- line");
  if (!frontmatter) return { fields: {}, body };
  // Backlog.md allows a bare @name, which YAML reserves.
  const people = /^(assignee|reporter):.*(\n\s*- .*)*/gim;
  const document = parseDocument(frontmatter.replace(people, ""), { schema: "failsafe" });
  // YAML takes the `!` of `check: ! grep x` for a tag, and would leave the opposite command.
  const tagged = /^\s*check\s*:\s*[!&]/im.test(frontmatter);
  const problem = document.errors[0]?.message.split("\n")[0] ?? (tagged && "the check starts with a YAML sign");
  if (problem) throw new Error(`its front matter is not valid (${problem.replace(/:$/, "")}); put the value in quotes`);
  const given: unknown = document.toJS() ?? {};
  if (!isObject(given)) throw new Error("its front matter must be lines such as after: [other-item]");
  return { fields: Object.fromEntries(Object.entries(given).map(([key, value]) => [key.toLowerCase(), value])), body };
}

export function fieldOf(fields: JsonObject, key: string): string | undefined {
  const value = fields[key] ?? "";
  if (typeof value !== "string") throw new Error(`${key} must be one value; put it in quotes`);
  return value.trim() || undefined;
}

export function namesIn(fields: JsonObject, key: string): string[] {
  const entries = [fields[key] ?? []].flat();
  if (entries.every((one) => typeof one === "string")) return entries.filter((one) => one.trim());
  throw new Error(`${key} must be a list of names, such as [first, second]`);
}

export const SETTINGS = ["check", "rounds", "dir", "quick"] as const;

export function settingsIn(fields: JsonObject): Pick<Task, (typeof SETTINGS)[number]> {
  const [check, rounds, dir, quick] = SETTINGS.map((key) => fieldOf(fields, key));
  if (rounds && !/^0*[1-9]\d{0,8}$/.test(rounds)) throw new Error(`rounds must be a positive integer, not ${rounds}`);
  if (quick && !/^(true|yes|false|no)$/i.test(quick)) throw new Error(`quick must be true or false, not ${quick}`);
  return {
    check,
    rounds: rounds ? Number(rounds) : undefined,
    dir: dir && readDir(dir),
    quick: quick ? /^[ty]/i.test(quick) : undefined,
  };
}

/** The top of the repository is the empty text. */
function readDir(given: string): string {
  const dir = posix.join(given, ".").replace(/\/$|^\.$/, "");
  if (!isAbsolute(given) && !/^\.\.(\/|$)/.test(dir)) return dir;
  throw new Error(`dir must be a folder inside the repository, from its top, not ${given}`);
}

/** The text of a file, with this `status` in its front matter. */
export function withStatus(text: string, [status = "done"]: string[]): string {
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const line = `status: ${/^[\p{L}][\p{L}\d ]*$/u.test(status) ? status : JSON.stringify(status)}`;
  const [, start, fields] = /^(\uFEFF?\s*---[ \t]*\r?\n)((?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/.exec(text) ?? [];
  if (start === undefined || fields === undefined)
    return text.replace(/^\uFEFF?/, (mark) => [`${mark}---`, line, "---", ""].join(end));
  const known = /^status\s*:.*/im;
  const changed = known.test(fields) ? fields.replace(known, () => line) : fields + line + end;
  return start + changed + text.slice(start.length + fields.length);
}
