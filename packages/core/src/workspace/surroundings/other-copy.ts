// The ways to the user's checkout that cannot be moved. A check that has one proves nothing about its own checkout.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import type { Original } from "./original.ts";
import { staleCopy } from "./python.ts";
import { leadsToOriginal } from "./python-installs.ts";

/** An absolute path in a command line, with or without quotes. */
const PATH = /(["'])((?:~|\$HOME)?\/.*?)\1|(?<=^|[\s=])(?:~|\$HOME)?\/[^\s;&|"']+/g;

/** Gives the cause and the remedy. */
export async function otherCopyIn(
  original: Original,
  { top, cwd }: { top: string; cwd: string },
  command: string,
): Promise<string | undefined> {
  const from = `takes the project from ${original.path}`;
  const named = [...command.matchAll(PATH)].map(([bare, , quoted]) => (quoted ?? bare).replace(/^(~|\$HOME)/, homedir));
  for (const environment of named.flatMap(environmentAround)) {
    const remedy = "activate it before the run, and leave its path out of the check";
    if (leadsToOriginal(original, environment)) return `the Python environment ${environment} ${from}; ${remedy}`;
  }
  const remedy = "have --setup install the project in each checkout";
  for (const folder of new Set([top, cwd].filter(existsSync))) {
    const entries = readdirSync(folder).map((name) => join(folder, name));
    const environment = entries.find((path) => existsSync(join(path, "pyvenv.cfg")) && leadsToOriginal(original, path));
    if (environment) return `the Python environment ${relative(top, environment)} ${from}; ${remedy}`;
    const [[name] = []] = original.linksIn(join(folder, "node_modules"));
    if (name) return `${relative(top, join(folder, "node_modules", name))} ${from}; ${remedy}`;
  }
  const stale = await staleCopy(original, top);
  return stale && `Python has a copy of ${stale} that was built from ${original.path}; ${remedy}`;
}

function environmentAround(path: string): string[] {
  if (existsSync(join(path, "pyvenv.cfg")) || existsSync(join(path, "conda-meta"))) return [path];
  return dirname(path) === path ? [] : environmentAround(dirname(path));
}
