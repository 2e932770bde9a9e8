import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createGit } from "@workflows/git";

export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A repository with one commit, which works without an identity, a signing key or the user's hooks. */
export async function makeSample(
  folder: string,
  { files, author, message }: { files: Readonly<Record<string, string>>; author: string; message: string },
): Promise<void> {
  writeFiles(folder, files);
  const identity = { "user.name": `workflows ${author}`, "user.email": `${author}@workflows.invalid` };
  const config = { ...identity, "commit.gpgSign": "false", "core.hooksPath": "/dev/null" };
  await createGit().initRepository(folder, { config, message });
}
