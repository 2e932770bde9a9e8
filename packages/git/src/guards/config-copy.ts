// Copies of Git's config for agents. CI jobs leave their token in the repository's, so a copy has no credential.
import fs from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Exec } from "../base/exec.ts";
import { canonical } from "../base/files.ts";
import type { GitLayout } from "../base/layout.ts";
import { Runner } from "../base/runner.ts";
import { sha256 } from "../base/text.ts";

export interface Setting {
  key: string;
  value: string;
}

const LOGIN = /(?<=\bhttps?:\/\/)[^/\s]*@/i;

/** In the order in which Git reads them, with those of the included files. */
export async function readSettings(
  run: Runner,
  cwd: string,
  ...flags: string[]
): Promise<(Setting & { scope: string; file?: string })[]> {
  const fields = (await run.git(cwd, ["config", "-z", "--show-scope", "--show-origin", ...flags, "--list"])).split(
    "\0",
  );
  return Array.from({ length: Math.floor(fields.length / 3) }, (_, index) => {
    const [scope = "", origin = "", setting = ""] = fields.slice(3 * index);
    const [key = "", value = "true"] = setting.split(/\n(.*)/s);
    return { scope, key, value, file: origin.startsWith("file:") ? resolve(cwd, origin.slice(5)) : undefined };
  });
}

function isCredential({ key, value }: Setting): boolean {
  return /\.(extraheader|[^.]*(token|secret|pass(word)?))$/.test(key) || LOGIN.test(key) || /password=[^$]/.test(value);
}

export function configText(settings: Setting[]): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const lines = settings
    .filter((setting) => !isCredential(setting))
    .map(({ key, value }) => {
      const [, section, inner, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? [];
      return `[${section}${inner === undefined ? "" : ` ${quoted(inner)}`}]\n\t${name} = ${quoted(value.replace(LOGIN, ""))}\n`;
    });
  return lines.join("");
}

/** Finds the config files that hold a credential, and writes into `folder` a copy of each to show in its place. */
export async function cleanConfigs(
  exec: Exec,
  layout: GitLayout,
  folder: string,
): Promise<{ from: string; to: string }[]> {
  const { top, common } = layout;
  const run = new Runner(exec, undefined);
  // An `includeIf` may hold for the user's checkout alone.
  const all = [...(await readSettings(run, top)), ...(await readSettings(run, common))];
  for (const file of fs.globSync(["modules/*/config", "modules/*/*/config"], { cwd: common })) {
    all.push(...(await readSettings(run, top, `--file=${join(common, file)}`, "--includes")));
  }
  const telling = all.filter((setting) => isCredential(setting) || LOGIN.test(setting.value));
  const copies = [];
  for (const file of new Set(telling.flatMap(({ file }) => file ?? []))) {
    const from = join(folder, sha256(file).slice(0, 12));
    await mkdir(folder, { recursive: true });
    await writeFile(from, configText(await readSettings(run, top, `--file=${file}`)));
    copies.push({ from, to: await canonical(file) });
  }
  return copies;
}
