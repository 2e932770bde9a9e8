// Reads how a Python environment has the project installed.
import fs, { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Original } from "./original.ts";

/** A package that was built from the user's checkout and copied into the environment. */
interface Copy {
  name: string;
  source: string;
  modules: string[];
}

/** The files by which installers lead Python to a folder of source code. */
const HOOK = /\.(pth|egg-link)$|editable.*\.py$/;

/** Whether the environment in `folder` takes the project from the user's checkout. */
export async function leadsToOriginal(original: Original, folder: string): Promise<boolean> {
  await original.findCopies(sourcesIn(sitesOf(folder)));
  return sitesOf(folder).some((site) => installsProject(original, site));
}

/** A text with the folders that packages were installed from. */
export function sourcesIn(sites: string[]): string {
  const urls = fs
    .globSync(sites.map((site) => join(site, "*.dist-info/direct_url.json")))
    .map((file): string => JSON.parse(readFileSync(file, "utf8")).url);
  const folders = urls.flatMap((url) => (url.startsWith("file:///") ? fileURLToPath(url) : []));
  return [...folders, ...sites.flatMap(hooksIn).map(([, text]) => text)].join("\n");
}

export function sitesOf(environment: string): string[] {
  return fs.globSync("lib/*/site-packages", { cwd: environment }).map((site) => join(environment, site));
}

export function installsProject(original: Original, site: string): boolean {
  return hooksIn(site).some(([, text]) => original.isNamedIn(text)) || copiesIn(original, site).length > 0;
}

/** With their texts, in which each folder is absolute. */
export function hooksIn(site: string): [name: string, text: string][] {
  return (existsSync(site) ? readdirSync(site) : [])
    .filter((name) => HOOK.test(name))
    .map((name) => {
      const text = readFileSync(join(site, name), "utf8");
      return [
        name,
        name.endsWith(".pth") ? text.replace(/^(?!#|import[ \t]).+/gm, (path) => resolve(site, path)) : text,
      ];
    });
}

export function copiesIn(original: Original, site: string): Copy[] {
  return fs.globSync("*.dist-info/direct_url.json", { cwd: site }).flatMap((file) => {
    const { url, dir_info: folder } = JSON.parse(readFileSync(join(site, file), "utf8"));
    if (!folder || folder.editable || !url.startsWith("file:///") || !original.isNamedIn(fileURLToPath(url))) return [];
    const files = readFileSync(join(site, dirname(file), "RECORD"), "utf8");
    const modules = [...new Set(files.match(/^\w+(\.py(?=,)|(?=\/))/gm))].filter((name) => name !== "__pycache__");
    return { name: basename(dirname(file)).split("-")[0] as string, source: fileURLToPath(url), modules };
  });
}

/** The folder of the checkout `top` that has the modules of a copy. */
export function sourceOf(original: Original, { source, modules }: Copy, top: string): string | undefined {
  const folders = ["src", "", "lib", "python"].map((name) => join(original.redirect(source, top), name));
  return folders.find((folder) => modules.length > 0 && modules.every((name) => existsSync(join(folder, name))));
}
