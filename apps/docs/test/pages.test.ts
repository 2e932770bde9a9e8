import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./source.ts";

const PAGES = "apps/docs/{guide,reference}/*.md";

function matching(patterns, accept) {
  const files = globSync(patterns, { cwd: ROOT });
  expect(files).not.toEqual([]);
  return files.filter((file) => accept(readFileSync(join(ROOT, file), "utf8")));
}

test("no page has a program of its own, which no test would run", () => {
  const inline = matching(PAGES, (text) => /^```(m?js|ts|javascript|typescript)\b/m.test(text));
  expect(inline, "include a file of examples/ with <<<").toEqual([]);
});

test("only Install names our packages as a registry would have them", () => {
  const fromRegistry = (text) => /(npm:|npx |npm (install|i) (-\S+ )*)@workflows\//.test(text);
  expect(matching([PAGES, "{packages,examples}/*/README.md"], fromRegistry)).toEqual(["apps/docs/guide/install.md"]);
});

test("prompts, profiles, skills and changesets have whole frontmatter", () => {
  const files = ["packages/*/{prompts,agents}/*.md", "{packages,examples}/*/skills/*/SKILL.md", ".changeset/*.md"];
  expect(matching(files, (text) => !/^---\n([^#\n].*\n)+---\n/.test(text))).toEqual([]);
});
