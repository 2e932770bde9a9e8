import { domainToASCII } from "node:url";
import type { ConfineRules } from "../confinement.ts";
import { isObject, type Json } from "../json.ts";
import type { OptionType } from "./types.ts";

const HOST = /^(\*|(\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:[1-9]\d{0,4})?$/;

const LISTS: Record<string, { description: string; read(entry: string): string | undefined }> = {
  allowWrite: {
    description: "More paths that commands may write.",
    read: (path) => (/[*?]/.test(path) ? undefined : path),
  },
  denyRead: { description: "More paths that commands may not read. They may be globs.", read: (path) => path },
  allowHosts: { description: "More hosts that commands may reach, each with or without a port.", read: readHost },
  allowEnv: {
    description: "Variables that commands get although they look like secrets.",
    read: (name) => /^\$?([\w*.-]+)$/.exec(name)?.[1],
  },
};

export const CONFINE: OptionType<boolean | ConfineRules> = {
  expected:
    "true, false, or an object with any of allowWrite (a list of paths, without globs), denyRead (a list of paths), " +
    'allowHosts (a list such as ["example.com", "localhost:5432"]), allowEnv (a list of names) and allowSockets (true or false)',
  schema: {
    type: ["boolean", "object"],
    additionalProperties: false,
    properties: {
      ...Object.fromEntries(
        Object.entries(LISTS).map(([key, { description }]) => [
          key,
          { type: "array", items: { type: "string" }, description },
        ]),
      ),
      allowSockets: { type: "boolean", description: "Let commands use Unix sockets." },
    },
  },
  read(value) {
    if (typeof value === "boolean") return value;
    if (!isObject(value)) return undefined;
    const given = Object.entries(value).filter(([, one]) => one !== undefined);
    const read = given.map(([key, one]) => [key, readKey(key, one)]);
    return read.every(([, one]) => one !== undefined) ? (Object.fromEntries(read) as ConfineRules) : undefined;
  },
};

function readKey(key: string, value: Json): Json | undefined {
  if (key === "allowSockets") return typeof value === "boolean" ? value : undefined;
  if (!Object.hasOwn(LISTS, key) || !Array.isArray(value)) return undefined;
  const entries = value.map((entry) =>
    typeof entry === "string" && entry.trim() ? LISTS[key]?.read(entry.trim()) : undefined,
  );
  return entries.every((entry) => entry !== undefined) ? entries : undefined;
}

/** People paste the whole address. */
function readHost(entry: string): string | undefined {
  const host = entry
    .toLowerCase()
    .replace(/^[a-z][\w+]*:\/\/([^/@]*@)?/, "")
    .replace(/\/.*/, "")
    .replace(/[^.:]*\P{ASCII}[^.:]*/gu, (label) => domainToASCII(label));
  return HOST.test(host) ? host : undefined;
}
