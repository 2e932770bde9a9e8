// Finds the secrets among named values: variables, assignments in commands, and the settings in a file.
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isObject } from "../json.ts";
import { parseEnv } from "../on-demand.ts";
import { looksSecret } from "../secret-variable.ts";
import { isCommon, isOrdinary } from "./common.ts";
import { passwordsIn, type Secret, tokensIn } from "./formats.ts";

const QUOTED = String.raw`"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'`;
/** `NAME=value`, `--name=value` and `--name value`. */
const ASSIGNMENT = new RegExp(
  String.raw`(?<![\w-])([A-Z][A-Z\d_]{1,80}=|--[a-z][a-z-]{1,40}[= ])(?:${QUOTED}|([^\s"'\`;&|()<>\\]{1,4096}))`,
  "g",
);
const BEARER = /\b(?:Authorization: *(?:Bearer|Basic|token)|Bearer) +([\w.~+/=-]{8,4096})/gi;
/** A setting in YAML, TOML, INI, `.npmrc` or source code. */
const SETTING = new RegExp(
  String.raw`(?<![\w.-])([\w.-]{1,80})["']?[ \t]*(?::(?=[ \t"'])|=>?)[ \t]*(?:${QUOTED}|([^\s"'#][^\n]*?)(?:[ \t]+#.*)?$)`,
  "gm",
);
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|php|go|java|kt|swift|rs|cs|lua|exs?)$/;
/** Instructions, and what a tool has installed or built. */
const NO_SETTINGS =
  /\.(?:md|lock|map)$|(?:^|\/)(?:node_modules|\.?venv|vendor|target|dist|build|\.next|\.?cache|__pycache__)\//i;
const MAX_FILES = 200;
const MAX_BYTES = 1024 * 1024;

export function inVariables(variables: Readonly<Record<string, unknown>>): Secret[] {
  return Object.entries(variables).flatMap(([name, value]) =>
    typeof value === "string" && looksSecret(name, value) ? named(name, value) : [],
  );
}

/**
 * What a text assigns to the names of secrets. In a `command` the name decides. Any other text may be code or an
 * example, so there the value has to look the part too.
 */
export function inAssignments(text: string, { command = false } = {}): Secret[] {
  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(([, left = "", double, single, bare]) => {
    const [name, value] = [left.slice(0, -1), double ?? single ?? bare?.replace(/[.,]$/, "") ?? ""];
    const sure = command && left.endsWith("=");
    return looksSecret(name) && (sure || !isOrdinary(value)) ? named(name, value) : [];
  });
  const headers = [...text.matchAll(BEARER)].map(([, value = ""]) => ({ name: "authorization", value }));
  return [...assigned, ...headers.filter(({ value }) => !isOrdinary(value))];
}

/** `files` are relative to `folder`. One that cannot be read holds nothing that an agent could leak. */
export function inFiles(folder: string, files: readonly string[]): Secret[] {
  const depth = (file: string): number => file.split("/").length;
  const wanted = files.filter((file) => !NO_SETTINGS.test(file)).sort((a, b) => depth(a) - depth(b));
  return wanted.slice(0, MAX_FILES).flatMap((file) => {
    try {
      const stats = statSync(join(folder, file));
      if (!stats.isFile() || stats.size > MAX_BYTES) return [];
      const text = new TextDecoder().decode(readFileSync(join(folder, file))).replace(/\r\n?/g, "\n");
      return text.includes("\0") ? [] : inFile(basename(file), text);
    } catch {
      return [];
    }
  });
}

function inFile(file: string, text: string): Secret[] {
  const values = settingsOf(file, text).flatMap(([name, value]) =>
    looksSecret(name, value) || !isOrdinary(value.trim()) ? named(name, value) : [],
  );
  return [...values, ...tokensIn(text)];
}

function settingsOf(file: string, text: string): [name: string, value: string][] {
  if (/^\s*[{[]/.test(text)) {
    try {
      return leaves(file, JSON.parse(text));
    } catch {
      // It has comments, or it is an INI file.
    }
  }
  // A key that has a file to itself.
  if (/^\s*[^\s="']+=*\s*$/.test(text) && !/^\s*[A-Z_]+=\s*$/.test(text)) return [[file, text]];
  const lines = [...text.matchAll(SETTING)].flatMap(([, name = "", double, single, bare]): [string, string][] => {
    const value = double ?? single ?? (CODE.test(file) ? undefined : bare);
    return value === undefined ? [] : [[name, value]];
  });
  // Only this reads a value of several lines. The lines also give a value that is commented out, or has a `#` in it.
  const variables = /(?:^|\.)env(?:rc)?(?:\.|$)/.test(file) ? Object.entries(parseEnv(text)) : [];
  return [...(variables as [string, string][]), ...lines];
}

function leaves(name: string, value: unknown): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(name, item));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => leaves(key, item));
  return typeof value === "string" ? [[name, value]] : [];
}

/** The value, and the parts of it that would be as bad to show. */
function named(name: string, given: string): Secret[] {
  const value = given.trim();
  const logins = passwordsIn(value);
  const isFixture = logins.length > 0 && logins.every((login) => login.local && isCommon(login.value));
  const words = /\s/.test(value) ? value.split(/\s+/).filter((word) => word.length >= 16 && !isOrdinary(word)) : [];
  const values = isFixture ? [] : [value, ...logins.map((login) => login.value), ...words];
  return values.filter((one) => !isCommon(one)).map((one) => ({ name, value: one }));
}
