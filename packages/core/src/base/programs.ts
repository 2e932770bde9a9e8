import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** A relative entry of `PATH` does not count, since it would lead into whichever folder a command works in. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}
