// Strictly confined commands may use Unix sockets among themselves. Those of the machine would hand them the rights of
// whoever listens, so each is hidden by its path. Abstract ones belong to a network namespace, and are out of reach anyway.
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { contains } from "../../base/real-path.ts";
import { settingsIn } from "./credentials.ts";
import { present } from "./file-rules.ts";

/** `except` are the folders in which the command's own sockets are. */
export function machineSockets(except: string[]): string[] {
  const bound = (settingsIn("/proc/net/unix").match(/(?<=^\S+: (?:\S+ +){6})\/.*/gm) ?? []).filter(existsSync);
  // A socket may have been renamed since it was bound, or have been brought into a container from outside.
  const folders = new Set([
    "/run",
    "/tmp",
    ...pathsIn("/run", (entry) => entry.isDirectory()),
    ...bound.map((path) => dirname(path)),
  ]);
  const listed = [...folders].flatMap((folder) => pathsIn(folder, (entry) => entry.isSocket()));
  return present([...bound, ...listed]).filter((path) => !except.some((own) => contains(own, path)));
}

function pathsIn(folder: string, wanted: (entry: Dirent) => boolean): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      wanted(entry) ? join(folder, entry.name) : [],
    );
  } catch {
    return []; // It is gone, or another user's.
  }
}
