import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GuidedError } from "../base/errors.ts";
import { isText, listOf, mismatch, optional } from "../base/shape.ts";
import { registry } from "../catalog/registry.ts";
import { readJson, readText } from "./json-file.ts";

/** Notes the `pi.workflowerSkills` folders of the package that holds `packageUrl`. */
export function registerSkillFolders(packageUrl: string): void {
  let folder = packageUrl.startsWith("file:") ? fileURLToPath(packageUrl) : resolve(packageUrl);
  while (!existsSync(join(folder, "package.json"))) {
    if (folder === dirname(folder)) return;
    folder = dirname(folder);
  }
  const path = realpathSync(join(folder, "package.json"));
  const isValid = (pi: unknown): boolean => !mismatch(pi, { workflowerSkills: [optional(listOf(isText)), ""] });
  const manifest = readJson<{ pi?: { workflowerSkills?: string[] } }>(path, {
    pi: [optional(isValid), 'an object whose "workflowerSkills" is a list of folders'],
  });
  const folders = (manifest?.pi?.workflowerSkills ?? []).map((name) => resolve(folder, name));
  registry().skillFolders.set(path, folders);
}

/** The path of the private skill's `SKILL.md`. Looked up afresh, so an edit needs no reload. */
export function findPrivateSkill(name: string): string | undefined {
  const files = [...registry().skillFolders.values()]
    .flat()
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)))
    .filter((file) => basename(file) === "SKILL.md" && (readMarkdown(file).name ?? basename(dirname(file))) === name);
  if (new Set(files.map((file) => readMarkdown(file).body)).size <= 1) return files[0];
  // Error duplicate-skill: Two different private skills have one name.
  throw new GuidedError(
    "duplicate-skill",
    `Different private skills are named ${name}: ${files.join(" and ")}. Rename one of them.`,
  );
}

export function readMarkdown(path: string): { name?: string; body: string } {
  const text = readText(path)?.replace(/\r\n?/g, "\n").trim();
  if (text === undefined) throw new GuidedError("unreadable-file", `${path} is gone. Restore it, or run /reload.`);
  const [frontmatter = ""] = /^---[ \t]*\n(?:[\s\S]*?\n)?---[ \t]*(?:\n|$)/.exec(text) ?? [];
  // A skill's name is one plain word, and nothing else in the frontmatter is needed.
  const name = /^["']?name["']?[ \t]*:[ \t]*["']?([^\s"'#]+)/m.exec(frontmatter)?.[1];
  return { name, body: text.slice(frontmatter.length).trim() };
}
