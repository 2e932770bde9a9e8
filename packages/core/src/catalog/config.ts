import { existsSync } from "node:fs";
import { join } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import type { Settings } from "../journal/entries.ts";
import { projectFolder, readTextFile } from "./folders.ts";

const command = { test: (value: Json): boolean => typeof value === "string", name: "a command line in quotes" };

/** `config.schema.json` says the same to editors. */
const KEYS: Record<string, { test(value: Json): boolean; name: string }> = {
  check: command,
  setup: command,
  budget: { test: (value) => Number.isFinite(value) && (value as number) > 0, name: "a positive number of US dollars" },
  concurrency: { test: (value) => Number.isInteger(value) && (value as number) > 0, name: "a positive integer" },
  models: {
    test: (value) =>
      isObject(value) && Object.values(value).every((one) => typeof one === "string" && /^[^/\s]+\/\S/.test(one)),
    name: 'an object such as { "reviewer": "<provider>/<id>" }',
  },
};

/** The project's `config.json`. `profiles` are the names that `models` may use. */
export function readConfig(cwd: string | undefined, profiles: readonly string[]): Settings {
  const path = join(projectFolder(cwd), "config.json");
  if (!existsSync(path)) return {};
  const problem = (message: string): WorkflowError => new WorkflowError("bad-config", `${path}: ${message}`);
  const text = readTextFile(path, path);
  let given: unknown;
  try {
    given = text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw problem(`${reason}; write plain JSON, with straight double quotes and no comments or trailing commas`);
  }
  if (!isObject(given)) throw problem("it must hold an object");

  const { $schema = "", ...config } = given;
  if (typeof $schema !== "string") throw problem("$schema must be a path in quotes");
  for (const [key, value] of Object.entries(config)) {
    const rule = Object.hasOwn(KEYS, key) ? KEYS[key] : undefined;
    if (!rule) throw problem(`unknown key ${JSON.stringify(key)}; the keys are ${Object.keys(KEYS).join(", ")}`);
    if (!rule.test(value)) throw problem(`${key} must be ${rule.name}`);
  }
  const stranger = Object.keys(config.models ?? {}).find((name) => !profiles.includes(name));
  if (stranger !== undefined) {
    throw problem(
      `models names the unknown profile ${JSON.stringify(stranger)}; the profiles are ${profiles.join(", ")}`,
    );
  }
  return config as Settings;
}
