import { hash } from "node:crypto";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { shellCommand } from "../errors.ts";

/** The content of each hook that Git would run, in Base64, by name. */
export type Hooks = Record<string, string>;

/** Those of githooks(5) that run in a clone. */
const HOOK =
  /^(?:(?:pre|post)-(?:applypatch|commit)|pre-(?:merge-commit|rebase|push|auto-gc)|post-(?:checkout|merge|rewrite|index-change)|(?:applypatch|prepare-commit|commit)-msg|reference-transaction)$/;

export function readHooks(folder: string): Hooks {
  const hooks: Hooks = {};
  for (const name of namesIn(folder).filter((name) => HOOK.test(name))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats?.isFile() && stats.mode & 0o111) hooks[name] = readFileSync(join(folder, name), "base64");
  }
  return hooks;
}

/** The keys that have another value in `b`, or are in only one of the two. */
export function differing(a: Record<string, string>, b: Record<string, string>): string[] {
  return Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key]);
}

/** Makes a folder in `parent` that does what `folder` did when its hooks were the `trusted` ones, and gives its path. */
export function standIn(parent: string, folder: string, trusted: Hooks): string {
  const changed = differing(trusted, readHooks(folder));
  const path = join(parent, `hooks-${hash("sha256", JSON.stringify([folder, trusted, changed])).slice(0, 12)}`);
  if (existsSync(path)) return path;
  const draft = mkdtempSync(`${path}-`);
  for (const [name, content] of Object.entries(trusted)) {
    // Hooks find their helpers by their own path, so one that is unchanged runs where it is.
    const forward = `#!/bin/sh\nexec ${shellCommand(join(folder, name))} "$@"\n`;
    writeFileSync(join(draft, name), changed.includes(name) ? Buffer.from(content, "base64") : forward, {
      mode: 0o700,
    });
  }
  for (const name of namesIn(folder)) if (!HOOK.test(name)) symlinkSync(join(folder, name), join(draft, name));
  renameSync(draft, path);
  return path;
}

/** `core.hooksPath` may be `/dev/null`. */
function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
}
