// The newest entries live in SQLite's `-wal` file. Without that file the store is still sound, only shorter, so SQLite
// has nothing to complain of. A number beside the store tells how far it must reach.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const DIGITS = 16;

function markOf(path: string): string {
  return `${path}.synced`;
}

/** Call it only after the entry `seq` has reached the disk, so that no power cut leaves the mark ahead of the store. */
export function writeMark(path: string, seq: number): void {
  // Overwritten in place, since a kill between emptying the file and filling it would lose the mark.
  const mark = markOf(path);
  writeFileSync(mark, String(seq).padStart(DIGITS), { flag: existsSync(mark) ? "r+" : "w" });
}

export function readMark(path: string): number {
  return existsSync(markOf(path)) ? Number(readFileSync(markOf(path), "utf8")) || 0 : 0;
}

export function removeMark(path: string): void {
  rmSync(markOf(path), { force: true });
}
