import { existsSync, readFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { shellWord } from "./shell-word.ts";

let name: string | undefined;

/** What this user has to type to run us, from any folder. */
export function programName(): string {
  name ??= findName();
  return name;
}

/** Puts that name into the commands that a text offers: after a colon or `&&`, or indented on a line of their own. */
export function typeable(text: string): string {
  return text.replace(/(?<=^ {2}|(?<!usage): |&& )workflows(?= [\w./'-])/gm, programName);
}

function findName(): string {
  const { PATH = "", npm_execpath: packageManager, _: typed = "" } = process.env;
  // npx and its like put these folders on the PATH for us alone.
  const folders = PATH.split(delimiter).filter((folder) => !(packageManager && folder.endsWith("node_modules/.bin")));
  if (folders.some((folder) => folder && existsSync(join(folder, "workflows")))) return "workflows";
  const script = process.argv[1] as string;
  const fetched = npxPackage(script);
  if (fetched) return `npx ${shellWord(fetched)}`;
  // Shells leave the path that was typed in `_`, which for a checkout is its launcher.
  if (basename(typed) === "workflows" && existsSync(typed)) return shellWord(resolve(typed));
  return `${shellWord(process.execPath)} ${shellWord(script)}`;
}

/** What npx was asked for, which it notes in its cache. A relative path would not hold in another folder. */
function npxPackage(script: string): string | undefined {
  const cache = /^.*\/_npx\/[^/]+/.exec(script)?.[0];
  if (!cache || !existsSync(join(cache, "package.json"))) return undefined;
  const { _npx: { packages = [] } = {} } = JSON.parse(readFileSync(join(cache, "package.json"), "utf8"));
  return packages.length === 1 && !/^(file:)?\.|^[^/:]*\.tgz$/.test(packages[0]) ? packages[0] : undefined;
}
