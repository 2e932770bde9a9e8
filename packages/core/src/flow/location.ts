import { relative } from "node:path";

/** `file:line` of the innermost place in a TypeScript file under `folder` that an error names. */
export function locate(error: unknown, folder: string, cwd: string): string | undefined {
  const text = error instanceof Error ? `${error.message}\n${error.stack}` : "";
  for (const after of text.split(`${folder}/`).slice(1)) {
    const [, file, line] = /^([^\n:]+\.[cm]?ts):(\d+)/.exec(after) ?? [];
    if (file && !file.includes("node_modules/")) return `${relative(cwd, `${folder}/${file}`)}:${line}`;
  }
  return undefined;
}
