// The ways to the user's checkout that cannot be moved. A check that has one proves nothing about its own checkout.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { contains, destination } from "../../base/real-path.ts";
import type { Original } from "./original.ts";
import { staleCopy } from "./python.ts";
import { leadsToOriginal } from "./python-installs.ts";

/** An absolute path in a command line, with or without quotes. */
const PATH = /(["'])(\/.*?)\1|(?<=^|[\s=:(])\/[^\s;&|:)"']+/gm;
/** A variable as the shell or Make writes it, also in quotes of its own. */
const VARIABLE = /"\$\{?(\w+)\}?"(?=\/)|\$[({]?(\w+)[)}]?|(?<=^|[\s=])~(?=\/)/gm;
/** The files in which a program finds what it is to run. */
const RECIPES: [RegExp, string[]][] = [
  [/^g?make$/, ["Makefile", "makefile", "GNUmakefile"]],
  [/^just$/, ["justfile", "Justfile"]],
  [/^(p?npm|yarn|bun)$/, ["package.json"]],
];
const SCRIPT_BYTES = 200_000;

/** Gives the cause and the remedy. `variables` are the check's. */
export async function otherCopyIn(
  original: Original,
  { top, cwd }: { top: string; cwd: string },
  command: string,
  variables: Record<string, string | undefined>,
): Promise<string | undefined> {
  const from = "takes the project from a checkout of yours";
  const expand = (text: string): string =>
    text.replace(VARIABLE, (whole, quoted, bare) => variables[quoted ?? bare ?? "HOME"] ?? whole);
  const scripts = [...scriptsOf(expand(command), cwd)];
  const text = [command, ...scripts.map(([, source]) => source)].join("\n");
  const values = [...text.matchAll(VARIABLE)].flatMap(([, quoted, bare]) => variables[quoted ?? bare ?? ""] ?? []);
  const named = [...values, ...[...expand(text).matchAll(PATH)].map(([bare, , quoted]) => quoted ?? bare)];
  for (const environment of new Set(named.filter(isAbsolute).flatMap(environmentAround))) {
    const remedy = "activate it before the run, and leave its path out of the check";
    if (await leadsToOriginal(original, environment)) return `the Python environment ${environment} ${from}; ${remedy}`;
  }
  // A script of the user's own checkout is fine, unless it goes by its own place.
  const staysThere = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ||
    scripts.some(([file, source]) => file === path && /\$\{?(0|BASH_SOURCE)|__file__|__dirname/.test(source));
  const path = original.namedIn(expand(command)).find((one) => !contains(top, destination(one)) && staysThere(one));
  if (path) return `it names ${path}; give that path from the top of the repository`;

  const remedy = "have --setup install the project in each checkout";
  for (const folder of new Set([top, cwd].filter(existsSync))) {
    for (const entry of readdirSync(folder).map((name) => join(folder, name))) {
      if (existsSync(join(entry, "pyvenv.cfg")) && (await leadsToOriginal(original, entry)))
        return `the Python environment ${relative(top, entry)} ${from}; ${remedy}`;
    }
  }
  // Node also looks in every folder above.
  for (let folder = cwd; dirname(folder) !== folder; folder = dirname(folder)) {
    const isHidden = (name: string): boolean => !contains(top, folder) && existsSync(join(top, "node_modules", name));
    const links = original.linksIn(join(folder, "node_modules"));
    const [name] = links.find(([one, target]) => !isHidden(one) && !contains(top, target)) ?? [];
    if (name) return `${relative(top, join(folder, "node_modules", name))} ${from}; ${remedy}`;
  }
  const stale = await staleCopy(original, top);
  return stale && `Python has a copy of ${stale} that was built from a checkout of yours; ${remedy}`;
}

/** The scripts and recipes that a command line leads to, with their texts. */
function scriptsOf(text: string, cwd: string, found = new Map<string, string>()): Map<string, string> {
  for (const word of new Set(text.match(/[^\s;&|()<>="'\0]{1,250}/g))) {
    const recipes = RECIPES.find(([program]) => program.test(word))?.[1];
    for (const path of (recipes ?? (/\/|\.(sh|mk)$/.test(word) ? [word] : [])).map((name) => resolve(cwd, name))) {
      const stats = found.size < 50 && !found.has(path) && existsSync(path) ? statSync(path) : undefined;
      const source = stats?.isFile() && stats.size < SCRIPT_BYTES ? readFileSync(path, "utf8") : "";
      if (recipes ? source : source.startsWith("#!") || (source && /\.(sh|mk)$/.test(path)))
        scriptsOf(source, cwd, found.set(path, source));
    }
  }
  return found;
}

function environmentAround(path: string): string[] {
  if (existsSync(join(path, "pyvenv.cfg")) || existsSync(join(path, "conda-meta"))) return [path];
  return dirname(path) === path ? [] : environmentAround(dirname(path));
}
