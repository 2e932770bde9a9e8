import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { hash } from "../base/on-demand.ts";
import { PACKAGE_ROOT } from "../base/package-root.ts";

const require = createRequire(import.meta.url);

/** Most starts save all of our own scripts, so the build has stripped those, and keeps them here by their hash. */
export const STRIPPED = join(PACKAGE_ROOT, "dist", "stripped.json");
let known: Record<string, string> | undefined;

export function hashOf(text: string): string {
  return hash("sha1", text);
}

/** TypeScript as JavaScript, with every line where it was. */
export function stripTypes(text: string, file: string): string {
  known ??= existsSync(STRIPPED) ? JSON.parse(readFileSync(STRIPPED, "utf8")) : {};
  const stripped = known?.[hashOf(text)];
  if (stripped !== undefined) return stripped;
  try {
    const { transform }: typeof import("sucrase") = require("sucrase");
    return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number } };
    const where = `${file}${loc ? `:${loc.line}` : ""}`;
    throw new WorkflowError("script-syntax", `${where}: syntax error: ${message.replace(/ \(\d+:\d+\)$/, "")}`, {
      cause,
    });
  }
}
