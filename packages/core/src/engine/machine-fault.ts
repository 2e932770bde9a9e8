// A fault of the machine is no workflow's and no agent's. It holds the run, and a resume goes on.
import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { Stop } from "./stop.ts";

const NO_SPACE = /\b(ENOSPC|EDQUOT)\b|no space left on device|disk quota exceeded|disk is full/i;
const OTHER = /\b(EMFILE|ENFILE|ENOMEM|EIO)\b|too many open files|cannot allocate memory|input\/output error/i;
/** With less room than this, Git fails in many words that do not name the disk. */
const LEAST_BYTES = 4 * 1024 * 1024;

function fullDiskAmong(folders: (string | undefined)[]): string | undefined {
  return [...folders, tmpdir()].find((folder) => {
    try {
      const { bavail, bsize, blocks, ffree, files } = statfsSync(folder ?? "");
      return (blocks > 0 && bavail * bsize < LEAST_BYTES) || (files > 0 && ffree < 16);
    } catch {
      return false; // It is not there.
    }
  });
}

/** The stop for a failure with this text, if the machine is its cause. `folders` are where the work is. */
export function machineFault(text: string, folders: (string | undefined)[]): Stop | undefined {
  const full = fullDiskAmong(folders);
  const said = (NO_SPACE.exec(text) ?? OTHER.exec(text))?.[0];
  if (!full && !said) return undefined;
  const problem =
    full || NO_SPACE.test(text)
      ? `the disk of ${full ?? folders[0]} is full; free some space`
      : `the machine has a fault (${said}); mend that`;
  // Error machine-fault: Disk space, memory or file handles ran out.
  return Stop.failure({ code: "machine-fault", message: `${problem}, and then resume\n${text.trim().slice(-500)}` });
}
