import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandSections } from "./commands.ts";
import { errorTables } from "./errors.ts";
import { fill } from "./markdown.ts";
import { optionTables, startFlags } from "./options.ts";

export const ROOT: string = join(import.meta.dirname, "..", "..", "..");

/** The generated parts of each page, by the names of their markers. */
export const PAGES: Readonly<Record<string, () => Promise<Record<string, string>>>> = {
  "apps/docs/reference/command.md": async () => {
    const flags = await startFlags();
    return { ...optionTables(flags), ...(await commandSections(flags)) };
  },
  "apps/docs/reference/errors.md": async () => {
    const files = globSync(["packages/*/src/**/*.{ts,js}", "packages/*/workflows/**/*.ts"], { cwd: ROOT }).sort();
    return { errors: errorTables(new Map(files.map((file) => [file, read(file)]))) };
  },
};

export function read(file: string): string {
  return readFileSync(join(ROOT, file), "utf8");
}

/** The page as it should be: its written parts as they are, and the rest from the code. */
export async function generate(page: string): Promise<string> {
  return fill(read(page), (await PAGES[page]?.()) ?? {});
}
