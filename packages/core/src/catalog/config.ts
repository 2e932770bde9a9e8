import { existsSync } from "node:fs";
import { join } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { optionsFrom } from "../base/options/table.ts";
import type { Settings } from "../journal/entries.ts";
import { projectFolder, readTextFile } from "./folders.ts";

export function configPath(cwd: string | undefined): string {
  return join(projectFolder(cwd), "config.json");
}

/** The project's `config.json`. `profiles` are the names that `models` may use. */
export function readConfig(cwd: string | undefined, profiles: readonly string[]): Settings {
  const path = configPath(cwd);
  if (!existsSync(path)) return {};
  // Error bad-config: The config has a wrong key or value.
  const problem = (message: string): WorkflowError => new WorkflowError("bad-config", `${path}: ${message}`);
  const text = readTextFile(path, path);
  if (text.trim() === "") {
    const remedy = "restore it, or delete it and run workflows init, or write {} if you mean that";
    throw problem(`it is empty, so a run would have no check, no budget and no confinement; ${remedy}`);
  }
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw problem(`${reason}; write plain JSON, with straight double quotes and no comments or trailing commas`);
  }
  if (!isObject(given)) throw problem("it must hold an object");

  const { $schema = "", ...config } = given;
  if (typeof $schema !== "string") throw problem("$schema must be a path in quotes");
  const settings: Record<string, unknown> = {};
  const options = optionsFrom("config");
  for (const [key, value] of Object.entries(config)) {
    const option = options.find(({ name }) => name === key);
    if (!option) throw problem(`unknown key ${JSON.stringify(key)}; ${keysLike(key)}`);
    const { schema, read, expected } = option.type;
    // A flag gives a number as text, and JSON has no need to.
    const written = Array.isArray(value) ? "array" : typeof value;
    const fits = [schema.type].flat().some((type) => written === type.replace("integer", "number"));
    const saved = fits ? read(value) : undefined;
    if (saved === undefined) throw problem(`${key} must be ${expected}`);
    settings[option.savedAs ?? key] = saved;
  }
  const stranger = Object.keys(config.models ?? {}).find((name) => !profiles.includes(name));
  if (stranger !== undefined) {
    throw problem(
      `models names the unknown profile ${JSON.stringify(stranger)}; the profiles are ${profiles.join(", ")}`,
    );
  }
  return settings as Settings;
}

/** People copy a flag into the config as they typed it. */
function keysLike(key: string): string {
  const names = optionsFrom("config").map(({ name }) => name);
  const bare = key.replace(/[-_ ]/g, "").toLowerCase();
  const meant = names.find((name) => name.toLowerCase() === bare);
  if (meant) return `write it as "${meant}"`;
  const negated = optionsFrom("config").find(({ name, value }) => value === undefined && `no${name}` === bare);
  return negated ? `write it as "${negated.name}": false` : `the keys are ${names.join(", ")}`;
}

/** What `config.schema.json` tells an editor. */
export function configSchema(): JsonObject {
  const keys = optionsFrom("config").map(({ name, type, description, default: preset }) => [
    name,
    { ...type.schema, ...(preset !== undefined && { default: preset }), description: `${description}.` },
  ]);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: ".workflows/config.json",
    description: "Defaults for this project's runs. Flags override them. A run saves them when it starts.",
    type: "object",
    additionalProperties: false,
    properties: { $schema: { type: "string" }, ...Object.fromEntries(keys) },
  };
}
