import { WorkflowError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";
import { splitFrontmatter } from "./frontmatter.ts";

export interface ProfileFile {
  model?: string;
  thinking?: string;
  builtIn: boolean;
  session: { instructions: string; tools: string[] };
}

const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
// `name` and `description` are for people, and profiles written for other tools have them.
const KEYS = ["model", "thinking", "tools", "description", "name"];

const parsed = new WeakMap<SavedFile, Promise<ProfileFile>>();

export function readProfile(file: SavedFile): Promise<ProfileFile> {
  const profile =
    parsed.get(file) ??
    parse(file).catch((cause: Error) => {
      // Error bad-profile: A profile is invalid or has no model.
      throw new WorkflowError("bad-profile", `the profile ${file.file}: ${cause.message.split("\n")[0]}`, { cause });
    });
  parsed.set(file, profile);
  return profile;
}

export function readThinking(value: unknown): string {
  const level = String(value).toLowerCase();
  if (THINKING_LEVELS.includes(level)) return level;
  // Error bad-thinking: The thinking level is unknown.
  throw new WorkflowError("bad-thinking", `thinking must be one of ${THINKING_LEVELS.join(", ")}, not ${value}`);
}

export function readModelReference(value: unknown): string {
  if (typeof value === "string" && /^[^/\s]+\/\S/.test(value)) return value;
  const message = `unknown model ${JSON.stringify(value)}; write it as <provider>/<id>, as pi --list-models shows them`;
  throw new WorkflowError("unknown-model", message);
}

async function parse({ text, builtIn, foreign }: SavedFile): Promise<ProfileFile> {
  const { frontmatter = "", body } = splitFrontmatter(text);
  // Claude Code's frontmatter is often no valid YAML, and names tools that Pi does not have.
  if (foreign) return { builtIn, session: { instructions: body, tools: [] } };
  if (!frontmatter && /^---[ \t]*\n\w+:/.test(body)) throw new Error("its frontmatter needs a closing --- line");
  const { parse } = await import("yaml");
  const given: unknown = parse(frontmatter, { schema: "failsafe", logLevel: "error" }) ?? {};
  if (!isObject(given)) throw new Error("its frontmatter must be lines such as model: <provider>/<id>");
  const fields = Object.fromEntries(Object.entries(given).map(([key, value]) => [key.toLowerCase(), value]));
  const unknown = Object.keys(fields).find((key) => !KEYS.includes(key));
  if (unknown) throw new Error(`unknown key ${unknown}; use ${KEYS.join(", ")}`);
  const { model, thinking, tools = [] } = fields;
  const names = [tools].flat().flatMap((entry) => String(entry).split(/[\s,]+/));
  return {
    model: model ? readModelReference(model) : undefined,
    thinking: thinking ? readThinking(thinking) : undefined,
    builtIn,
    session: { instructions: body, tools: names.filter(Boolean) },
  };
}
